import io
from collections import Counter

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.parser import Parser
from xdsl.printer import Printer

import accir
from accir import ir


def read(module):
    context = Context()
    for name, dialect in get_all_dialects().items():
        context.register_dialect(name, dialect)
    return Parser(context, module.operation.get_asm(print_generic_op_form=True)).parse_module()


def test_xdsl_reads_the_generic_form(saxpy):
    module = accir.lower(saxpy)
    ours = Counter()
    module.operation.walk(lambda op: ours.update([op.name]))
    assert ours["acc.loop"] == 1 and Counter(op.name for op in read(module).walk()) == ours


def test_xdsl_verifies_it_and_hands_it_on_to_mlir(saxpy, mlir_opt):
    def end_with_yield(op):
        # MLIR lets either end a recipe's `copy` region, and xDSL only `acc.yield`.
        if op.name == "acc.terminator" and op.parent.name == "acc.firstprivate.recipe":
            ir.Operation.create("acc.yield", ip=ir.InsertionPoint(op))
            op.erase()

    module = accir.lower(saxpy)
    module.operation.walk(end_with_yield)
    theirs, text = read(module), io.StringIO()
    theirs.verify()
    Printer(text, print_generic_format=True).print_op(theirs)
    assert mlir_opt(text.getvalue()) == mlir_opt(str(module))
