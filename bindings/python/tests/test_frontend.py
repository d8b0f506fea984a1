import pickle
import sys
import threading

import pytest

import accir
from accir import ir

SIZED = "void f(void) {\n#pragma acc serial num_gangs(2)\n;\n}"


def test_the_wheel_is_installed_and_stable():
    assert accir.__file__.startswith(sys.prefix)
    assert accir.get_library().endswith(".abi3.so")


def test_text_bytes_and_files_give_the_same_module(saxpy, tmp_path, mlir_opt):
    path = tmp_path / "saxpy.c"
    path.write_bytes(b"\xef\xbb\xbf// caf\xe9" + saxpy.replace("\n", "\r\n").encode())
    texts = {str(accir.lower(source)) for source in (saxpy, path.read_bytes(), path)}
    assert texts == {str(accir.lower(saxpy, language="c"))}
    assert "acc.parallel" in mlir_opt(texts.pop())


def test_the_language_is_given_or_follows_from_the_name():
    source = "program p\n!$acc wait\nend\n"
    assert "acc.wait" in str(accir.lower(source, "fortran"))
    assert "acc.wait" in str(accir.lower(source, name="p.f90"))


def test_a_module_goes_into_the_current_context(saxpy, mlir_opt):
    assert accir.lower(saxpy).context is not accir.lower(saxpy).context
    with ir.Context() as context:
        first, second = accir.lower(saxpy), accir.lower("int g(void) { return 1; }")
        with pytest.raises(accir.Error):
            accir.lower("int h(void) { return x; }")
    assert first.context is context is accir.lower(saxpy, context=context).context
    first.body.append(second.body.operations[0])
    assert "@g" in mlir_opt(str(first))


def test_options_are_heeded(tmp_path):
    (tmp_path / "size.h").write_text("#define SIZE (2 * N)\n")
    module = accir.lower(
        "#include <size.h>\nchar a[SIZE + __STDC_VERSION__ % 2];\nvoid f(void) {\n"
        "#pragma acc serial device_type(radeon) async\n;}",
        include_dirs=[tmp_path],
        defines={"N": 21},
        standard="c99",
        target="aarch64-linux-gnu",
        device_type="nvidia",
    )
    assert "43 x i8" in str(module) and "aarch64" in str(module) and "async" not in str(module)


def test_python_values_become_macros_that_c_reads(tmp_path):
    source = "_Static_assert(YES == 1 && NO == 0 && BARE == 1 && sizeof REAL == 8, TEXT);"
    defines = {"YES": True, "NO": False, "BARE": None, "REAL": 2.0, "TEXT": '"a"'}
    assert accir.check(source, defines=defines, name=tmp_path / "a.c", standard=None) == []
    with pytest.raises(TypeError):
        accir.check("", defines={"LIST": [1]})


def test_wrong_arguments_raise(tmp_path):
    with pytest.raises(ValueError, match="`cobol` is not a language"):
        accir.lower("", "cobol")
    with pytest.raises(TypeError, match="no option `define`"):
        accir.check("", define={})
    with pytest.raises(TypeError):
        accir.check("", include_dirs="include")
    with pytest.raises(TypeError):
        accir.lower(1)
    with pytest.raises(FileNotFoundError, match="missing.c"):
        accir.lower(tmp_path / "missing.c")


@pytest.mark.parametrize("call", [accir.lower, accir.check])
def test_an_error_carries_all_diagnostics(call):
    with pytest.raises(accir.Error) as caught:
        call(SIZED.replace("}", "#pragma acc paralel\n;}"), name="f.c")
    warning, error = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert (warning.severity, warning.name) == ("warning", "sized-serial")
    assert (error.file, error.line, error.column, error.code) == ("f.c", 4, 13, "A0101")
    assert "#pragma acc paralel" in error.rendered
    assert str(caught.value) == f"f.c:4:13: error[A0101]: {error.message}"


def test_warnings_are_given_and_strict_makes_errors_of_them():
    assert [found.code for found in accir.check(SIZED)] == ["A0202"]
    assert accir.lower(SIZED).diagnostics == accir.check(SIZED)
    with pytest.raises(accir.Error):
        accir.check(SIZED, strict=True)


@pytest.mark.parametrize("sentinel", ["", "acc ", " # pragma acc "])
def test_a_directive_is_parsed(sentinel):
    text = "parallel loop pcopyin(readonly: a[0:n], b) reduction(+:s) dtype(nvidia) gang(4)"
    directive = accir.parse_directive(sentinel + text)
    copyin, reduction, _, gang = directive.clauses
    assert directive.name == "parallel loop" and reduction.operator == "+"
    assert (copyin.name, copyin.modifiers) == ("copyin", ("readonly",))
    assert (copyin.arguments, copyin.device_types) == (("a[0:n]", "b"), ("none",))
    assert (str(gang), gang.device_types) == ("gang(num: 4)", ("nvidia",))
    assert accir.parse_directive(str(directive)) == directive


def test_a_directive_is_checked():
    assert accir.parse_directive("!$ACC ROUTINE(f) SEQ", "fortran").routine == "f"
    assert [found.code for found in accir.check_directive("serial num_gangs(2)")] == ["A0202"]
    with pytest.raises(accir.Error, match="<directive>:1:6: error"):
        accir.check_directive("loop copy(a)")
    with pytest.raises(accir.Error, match="A0104"):
        accir.parse_directive("loop gang(")


def test_other_threads_run_during_lowering(saxpy):
    """Python never switches threads by itself here, so the other runs only if the GIL is free."""
    source = "".join(saxpy.replace("saxpy", f"f{number}") for number in range(500))
    gate, seen = threading.Lock(), []
    gate.acquire()
    other = threading.Thread(target=lambda: seen.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        accir.lower(source)
        assert seen
    finally:
        sys.setswitchinterval(interval)
        other.join()
