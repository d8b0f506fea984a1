import gc
import io
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import accir
from accir import ir
from accir.ir import InsertionPoint, Location, Operation, SymbolTable, WalkOrder, WalkResult

pytestmark = pytest.mark.usefixtures("context")


def names(operations):
    return " ".join(op.name.removeprefix("t.") for op in operations)


def holder(*members):
    op = Operation.create("t.holder", regions=1, ip=False)
    block = op.regions[0].blocks.append()
    return op, block, [Operation.create(f"t.{it}", ip=InsertionPoint(block)) for it in members]


def test_a_function_is_built_verified_and_printed(mlir_opt, capsys):
    i32 = ir.IntegerType.get_signless(32)
    with Location.file("f.py", 1, 2):
        module = ir.Module.create()
        attributes = {
            "sym_name": ir.StringAttr.get("f"),
            "function_type": ir.TypeAttr.get(ir.FunctionType.get([i32], [i32])),
        }
        function = Operation.create("func.func", attributes=attributes)
        InsertionPoint(module.body).insert(function)
        entry = ir.Block.create_at_start(function.regions[0], [i32])
        tail = entry.create_after(i32)
        with InsertionPoint(entry):
            double = Operation.create("arith.addi", [i32], [entry.arguments[0]] * 2)
            Operation.create("cf.br", operands=double.results, successors=[tail])
        with pytest.raises(ir.MLIRError, match="f.py:1:2: error: `func.func` has a block with no"):
            module.operation.verify()
        assert '"arith.addi"' in str(module)
        Operation.create("func.return", operands=tail.arguments, ip=InsertionPoint(tail))
    assert module.operation.verify() and "arith.addi %arg0, %arg0" in mlir_opt(str(module))
    assert str(double) == "%1 = arith.addi %0, %0 : i32"
    text = io.StringIO()
    double.print(file=text, print_generic_op_form=True, enable_debug_info=True)
    assert text.getvalue().startswith('%1 = "arith.addi"') and 'loc("f.py":1:2)' in text.getvalue()
    module.operation.print()
    module.dump()
    assert capsys.readouterr() == (str(module), str(module))


def test_a_part_is_printed_as_it_stands_in_the_module(saxpy):
    module = accir.lower("int sign(int n) { if (n < 0) goto out; n = 1; out: return n; }" + saxpy)
    lines = {line.strip() for line in str(module).splitlines()}
    seen = []
    module.operation.walk(seen.append)
    for op in seen:
        assert {line.strip() for line in str(op).splitlines()} <= lines
        assert not op.results or str(op).startswith(op.results[0].get_name() + " = ")
    entry, branch, *_ = SymbolTable(module.operation)["sign"].regions[0]
    assert str(entry).startswith("^bb0(%0: i32):\n  %1 = ") and str(branch) in str(branch.owner)
    data = io.BytesIO()
    entry.owner.print(file=data, binary=True, use_local_scope=True, assume_verified=True)
    assert data.getvalue() == str(entry.owner).encode()
    pytest.raises(TypeError, entry.owner.get_asm, generic=True)


def test_an_operation_that_is_yet_to_be_placed_may_use_any_value():
    i32 = ir.IntegerType.get_signless(32)
    value = Operation.create("t.source", [i32]).result
    total = Operation.create("arith.addi", [i32], [value, value])
    assert total.verify() and str(total) == "%0 = arith.addi %1, %1 : i32\n"
    block = holder()[1]
    block.append(total)
    with pytest.raises(ir.MLIRError, match="is in no block"):
        total.verify()


def test_casts_and_other_idioms_of_mlir():
    index, here = ir.IndexType.get(), [Location.unknown()]
    parent, _, (a, b) = holder("a", "b")
    block = parent.regions[0].blocks.append(index, arg_locs=here).create_after(index, arg_locs=here)
    argument, source = block.arguments[0], Operation.create("t.source", [index])
    assert ir.BlockArgument(ir.Value(argument)).arg_number == 0 and ir.Type(index) == index
    assert ir.OpResult(source.result).owner is source and not ir.OpResult.isinstance(argument)
    pytest.raises(ValueError, ir.OpResult, argument)
    assert source.results + block.arguments == [source.result, argument]
    assert a.is_before_in_block(b) and not b.is_before_in_block(a) and not a.is_before_in_block(a)
    pytest.raises(ValueError, a.is_before_in_block, source)
    pytest.raises(ValueError, Operation.create, "t.a", regions=-1)
    pytest.raises(ValueError, Operation.create, "t.a", attributes={"": ir.UnitAttr.get()})
    with pytest.raises(ValueError, match="needs a name"):
        a.attributes[""] = ir.Attribute(ir.UnitAttr.get())


def test_operations_move_clone_detach_and_erase():
    parent, block, (a, b, c) = holder("a", "b", "c")
    c.move_before(a)
    a.move_after(b)
    assert names(block) == "c b a" and a.parent is parent and a.block == block
    assert b.detach_from_parent() is b and b.parent is None and not b.attached
    with pytest.raises(ValueError, match="no parent"):
        b.detach_from_parent()
    copy = parent.clone(InsertionPoint(a))
    assert names(block) == "c holder a" and names(copy.regions[0].blocks[0]) == "c a"
    with pytest.raises(ValueError, match="into itself"):
        parent.move_before(a)
    copy.erase()
    assert names(block) == "c a"


def test_lists_are_indexed_sliced_and_follow_edits():
    _, block, members = holder(*range(40))
    operations = block.operations
    assert [operations[index] for index in range(-40, 40)] == members * 2
    assert operations[30:2:-7] == members[30:2:-7] and list(reversed(operations)) == members[::-1]
    members.pop(20).erase()
    assert len(operations) == 39 and operations[20] is members[20] and members[3] in operations
    for index in (39, -40):
        with pytest.raises(IndexError):
            operations[index]
    with pytest.raises(TypeError):
        operations[0] = members[0]


def test_a_loop_skips_what_it_has_erased():
    _, block, members = holder("a", "b", "c")
    seen = []
    for op in block:
        seen.append(op.name)
        if op is members[0]:
            members[1].erase()
        op.erase()
    assert seen == ["t.a", "t.c"] and not block.operations


def test_values_know_their_owners_and_uses():
    index, f32 = ir.IndexType.get(), ir.F32Type.get()
    _, block, _ = holder()
    argument = block.add_argument(index)
    with InsertionPoint(block):
        source = Operation.create("t.source", [index, f32])
        user, other = (Operation.create("t.use", operands=source.results) for _ in range(2))
    first, second = source.results
    assert (second.owner, second.result_number, second.type) == (source, 1, f32)
    assert (argument.owner, argument.arg_number) == (block, 0)
    assert source.results.types == [index, f32] and len({first, user.operands[0]}) == 1
    assert {(use.owner, use.operand_number) for use in second.uses} == {(user, 1), (other, 1)}
    with pytest.raises(ValueError, match="still in use"):
        source.erase()
    with pytest.raises(ValueError, match="2 results"):
        _ = source.result
    first.replace_all_uses_except(argument, other)
    assert (user.operands[0], other.operands[0]) == (argument, first)
    other.operands[-2] = argument
    second.replace_all_uses_with(argument)
    source.erase()
    assert len(list(argument.uses)) == 4


def test_an_operation_has_one_object_which_keeps_all_alive(saxpy):
    module = accir.lower(saxpy, context=ir.Context())
    context = weakref.ref(module.context)
    function = module.body.operations[-1]
    assert function is SymbolTable(module.operation)["saxpy"] is function.opview.operation
    argument = function.regions[0].blocks[0].arguments[0]
    del module, function
    gc.collect()
    assert argument.owner.owner.parent.verify() and context() is argument.context
    del argument
    assert context() is None


def test_what_python_cannot_reach_is_freed(context, saxpy):
    def is_freed(capsule):
        try:
            return not Operation._CAPICreate(capsule)
        except RuntimeError:
            return True

    def churn():
        for _ in range(5):
            accir.lower(saxpy).body.operations[0].verify()

    capsule = accir.lower(saxpy).operation._CAPIPtr
    assert is_freed(capsule)
    kept = accir.lower(saxpy).body.operations[0]
    capsule = kept.parent._CAPIPtr
    churn()
    assert not is_freed(capsule)
    del kept
    churn()
    assert is_freed(capsule)
    source = Operation.create("t.source", [ir.IndexType.get()])
    Operation.create("t.use", operands=[source.result])
    assert not list(source.result.uses) and context._get_live_operation_count() == 1


@pytest.mark.parametrize(
    "use",
    ["op.name", "op.parent", "op.operands", "op.attributes", "op.opview", "op.erase()", "str(op)"]
    + ["op.clone()", "op.verify()", "op.walk(print)", "op._CAPIPtr", "InsertionPoint(op)"]
    + ["len(block.operations)", "block.owner", "list(block.region)", "value.type", "value.owner"],
)
def test_using_what_is_erased_raises(use):
    parent, block, (op,) = holder("a")
    value = block.add_argument(ir.IndexType.get())
    parent.erase()
    _reuses_the_slots = holder("b", "c")
    with pytest.raises(RuntimeError, match="erased"):
        eval(use, globals(), {"op": op, "block": block, "value": value})


def test_contexts_do_not_mix():
    foreign = ir.Context()
    with pytest.raises(ValueError, match="different contexts"):
        Operation.create("t.a", [ir.IndexType.get(foreign)])
    with pytest.raises(ValueError, match="different contexts"):
        holder()[1].append(Operation.create("t.a", loc=Location.unknown(foreign)))
    assert ir.IndexType.get() != ir.IndexType.get(foreign)
    foreign.allow_unregistered_dialects = False
    with pytest.raises(ValueError, match="declares no"):
        Operation.create("acc.paralel", loc=Location.unknown(foreign))


def test_a_walk_is_ordered_skips_stops_and_may_erase():
    root, block, (a, _) = holder("a", "b")
    holder("c")[0].move_after(a)

    def walk(order, verdicts):
        seen = []
        root.walk(lambda op: seen.append(op) or verdicts.get(len(seen)), order)
        return names(seen)

    assert walk(WalkOrder.POST_ORDER, {1: WalkResult.ADVANCE}) == "a c holder b holder"
    assert walk(WalkOrder.PRE_ORDER, {3: WalkResult.SKIP}) == "holder a holder b"
    assert walk(WalkOrder.PRE_ORDER, {2: WalkResult.INTERRUPT}) == "holder a"
    with pytest.raises(ZeroDivisionError):
        root.walk(lambda op: 1 / 0)
    root.walk(lambda op: op.erase() if op.parent else None, WalkOrder.PRE_ORDER)
    assert len(block.operations) == 0


def test_insertion_points():
    _, block, (middle,) = holder("middle")
    with pytest.raises(ValueError, match="no terminator"):
        InsertionPoint.at_block_terminator(block)
    Operation.create("acc.terminator", ip=InsertionPoint(block))
    with pytest.raises(IndexError, match="terminator"):
        Operation.create("t.late", ip=InsertionPoint(block))
    points = {
        "s": lambda: InsertionPoint.at_block_begin(block),
        "b": lambda: InsertionPoint(middle),
        "a": lambda: InsertionPoint.after(middle),
        "t": lambda: InsertionPoint.at_block_terminator(block),
    }
    for name, point in points.items():
        with point():
            Operation.create(f"t.{name}1")
            InsertionPoint.current.insert(Operation.create(f"t.{name}2", ip=False))
    assert names(block) == "s1 s2 b1 b2 middle a1 a2 t1 t2 acc.terminator"
    assert InsertionPoint(middle).ref_operation is middle and InsertionPoint(middle).block == block
    with pytest.raises(ValueError, match="already in a block"):
        InsertionPoint.at_block_begin(block).insert(middle)


def test_with_blocks_nest_on_each_thread(context):
    outer, inner, point = Location.file("a", 1, 1), Location.unknown(), InsertionPoint(holder()[1])
    with outer, point:
        with inner:
            assert (Location.current, InsertionPoint.current) == (inner, point)
        with ir.Context() as other:
            assert ir.Context.current is other and Location.current is None
            with pytest.raises(ValueError, match="no current insertion point"):
                _ = InsertionPoint.current
        assert Operation.create("t.a").location == outer and ir.Context.current is context
        with pytest.raises(RuntimeError, match="in order"):
            outer.__exit__(None, None, None)
        with ThreadPoolExecutor() as pool:
            assert pool.submit(lambda: ir.Context.current).result() is None
            assert "needs a context" in str(pool.submit(ir.Module.create).exception())


def test_threads_share_a_context(context, saxpy):
    def work(_):
        module = accir.lower(saxpy, context=context)
        module.operation.walk(lambda op: op.verify() and None)
        return str(module)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(40)))) == 1


def test_symbol_tables(mlir_opt):
    module = accir.lower("void f(void) {} void g(void) { f(); }")
    table = SymbolTable(module.operation)
    f = table["f"]
    assert "g" in table and "h" not in table and table.insert(f.clone()).value == "f_1"
    SymbolTable.set_symbol_name(f, "h")
    SymbolTable.replace_all_symbol_uses("f", "h", module.operation)
    assert SymbolTable.get_visibility(f).value == "public"
    SymbolTable.set_visibility(f, "private")
    assert table["h"] is f and SymbolTable.get_symbol_name(f) == ir.StringAttr.get("h")
    assert "private @h" in mlir_opt(str(module)) and "call @h" in str(module)
    del table["f_1"]
    table.erase(table["g"])
    assert list(module.body) == [f]
    with pytest.raises(KeyError):
        table["g"]
    with pytest.raises(TypeError):
        SymbolTable(f)
    with pytest.raises(ValueError):
        SymbolTable.set_visibility(f, "secret")
    inner, seen = ir.Module.create().operation, []
    module.body.append(inner)
    SymbolTable.walk_symbol_tables(module.operation, True, lambda *table: seen.append(table))
    assert seen == [(inner, True), (module.operation, True)]


def test_attributes_by_name_and_position():
    array = ir.Attribute.parse(
        '[unit, true, -1 : i8, 0.5 : f32, "é", @f, i64, array<i32: 1, 2>, #acc.device_type<none>]'
    )
    unit, true, integer, real, string, symbol, ty, dense, device = array
    assert (true.value, int(integer), float(real), string.value) == (True, -1, 0.5, "é")
    assert (symbol.value, ty.value.width, list(dense)) == ("f", 64, [1, 2])
    assert array == ir.ArrayAttr.get(
        [ir.UnitAttr.get(), ir.BoolAttr.get(True), ir.IntegerAttr.get(integer.type, 255)]
        + [ir.FloatAttr.get(ir.F32Type.get(), 0.5), ir.StringAttr.get("é".encode())]
        + [ir.FlatSymbolRefAttr.get("f"), ty, ir.DenseI32ArrayAttr.get([1, 2]), device]
    )
    assert repr(ir.StringAttr(string)) == r'StringAttr("\C3\A9")'
    pytest.raises(ValueError, ir.StringAttr, unit)
    pytest.raises(ValueError, ir.IntegerAttr.get, integer.type, 256)
    with pytest.raises(ir.MLIRError, match="expected a type at column 1"):
        ir.Type.parse("int")

    attributes = Operation.create("t.a", attributes={"a": unit, "b": true}).attributes
    attributes["c"] = real
    del attributes["a"]
    assert dict(attributes) == {"b": true, "c": real} and attributes.get("a", 1) == 1
    assert (len(attributes), attributes[-1].name, attributes[0].attr) == (2, "c", true)
    pytest.raises(KeyError, lambda: attributes["a"])


def test_a_pass_manager_runs_a_pipeline(saxpy, mlir_opt):
    module, passes = accir.lower(saxpy), ir.PassManager("builtin.module")
    passes.add("acc-emulate, strip-debuginfo")
    assert str(ir.PassManager.parse(str(passes))) == "builtin.module(acc-emulate,strip-debuginfo)"
    with pytest.raises(ValueError, match="no pass is called `cse`"):
        passes.add("cse")
    with pytest.raises(ir.MLIRError, match="is not the `builtin.module`"):
        passes.run(module.body.operations[-1])
    passes.run(module.operation)
    assert "acc.parallel" not in mlir_opt(str(module))
    assert module.body.operations[-1].location == Location.unknown()
