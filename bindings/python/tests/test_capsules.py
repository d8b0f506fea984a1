import importlib.util
import subprocess
import sysconfig
from pathlib import Path

import pytest

import accir
from accir import ir

KINDS = ["Context", "Module", "Operation", "Value", "Type", "Attribute", "Location", "PassManager"]


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    library = tmp_path_factory.mktemp("extension") / "capsules.so"
    subprocess.check_call(
        ["cc", "-shared", "-fPIC", "-Wall", "-Werror", "-DPy_LIMITED_API=0x030A0000", "-o", library]
        + ["-I", sysconfig.get_path("include"), "-I", accir.get_include()]
        + [Path(__file__).with_name("capsules.c"), accir.get_library()]
    )
    return importlib.util.module_from_spec(
        importlib.util.spec_from_file_location("capsules", library)
    )


@pytest.fixture
def objects(context, saxpy):
    module = accir.lower(saxpy)
    op = module.body.operations[-1].regions[0].blocks[0].operations[0]
    samples = [context, module, op, op.result, op.result.type, op.attributes["value"], op.location]
    return dict(zip(KINDS, [*samples, ir.PassManager()], strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_goes_through_c_and_back(extension, objects, kind):
    original = objects[kind]
    through_c = getattr(extension, kind)(original)
    assert through_c == original == getattr(ir, kind)._CAPICreate(original._CAPIPtr)
    assert type(through_c) is type(original)
    assert f'"accir.ir.{kind}._CAPIPtr"' in repr(original._CAPIPtr)


@pytest.mark.parametrize("kind", KINDS)
def test_a_foreign_capsule_raises(extension, objects, kind):
    other = objects[KINDS[KINDS.index(kind) - 1]]
    for capsule in (extension.foreign(), other._CAPIPtr):
        with pytest.raises(ValueError, match="expected a capsule"):
            getattr(ir, kind)._CAPICreate(capsule)
    pytest.raises(ValueError, getattr(extension, kind), other)
    pytest.raises(AttributeError, getattr(extension, kind), None)


def test_python_sees_what_c_erases(extension, objects):
    assert extension.erase(objects["Module"].body.operations[-1])
    with pytest.raises(RuntimeError, match="erased"):
        _ = objects["Operation"].name
    assert not extension.destroy(objects["Context"])


def test_python_owns_what_c_has_created(extension):
    context, module = extension.create()
    assert module.context is context and str(module) == "module {\n}\n"
    capsule = context._CAPIPtr
    del context, module
    with pytest.raises(RuntimeError, match="destroyed"):
        ir.Context._CAPICreate(capsule)
