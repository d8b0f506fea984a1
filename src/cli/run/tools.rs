//! Building a shared object with the stock LLVM tools and the system's linker.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::Failure;

const INSTALL_LLVM: &str = "install LLVM and MLIR 22 (on Debian and Ubuntu, the packages llvm-22 \
                            and mlir-22-tools), or set LLVM_BIN to the folder of their tools";

/// MLIR reads a decimal constant as a `double`, so text would round each `long double`.
const TO_LLVM_DIALECT: [&str; 4] =
    ["--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts", "--emit-bytecode"];

/// Enough to keep variables in registers and invariants out of loops, and quick to run.
const OPTIMIZATIONS: &str = "-passes=function(sroa,early-cse<memssa>,simplifycfg,loop-mssa(licm))";

/// Links emulated `modules`, the runtime's `shim` and more `inputs`. The result has no name, so
/// nothing is left behind however the program ends.
pub fn build(modules: &[String], shim: &str, inputs: Vec<OsString>) -> Result<File, Failure> {
    std::thread::scope(|scope| {
        let shim = scope.spawn(|| generate_code(shim.as_bytes(), "-O0"));
        let mut objects = modules.iter().map(|it| compile(it)).collect::<Result<Vec<_>, _>>()?;
        objects.push(shim.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        link(&objects, inputs)
    })
}

fn compile(module: &str) -> Result<Vec<u8>, Failure> {
    let lowered = filter("mlir-opt", &TO_LLVM_DIALECT, module.as_bytes())?;
    let translated = filter("mlir-translate", &["--mlir-to-llvmir"], &lowered)?;
    generate_code(&filter("opt", &[OPTIMIZATIONS], &translated)?, "-O1")
}

fn generate_code(llvm_ir: &[u8], level: &str) -> Result<Vec<u8>, Failure> {
    filter("llc", &[level, "--filetype=obj", "--relocation-model=pic"], llvm_ir)
}

fn link(objects: &[Vec<u8>], inputs: Vec<OsString>) -> Result<File, Failure> {
    let folder = tempfile::Builder::new().prefix("accir").tempdir().map_err(temporary)?;
    let program = folder.path().join("program.so");
    let mut linker = Command::new("cc");
    // As in an executable, the program's own definitions come first and all names must be defined.
    linker.args(["-shared", "-Wl,-Bsymbolic,--no-undefined,--require-defined=main", "-o"]);
    linker.arg(&program);
    for (number, object) in objects.iter().enumerate() {
        let path = folder.path().join(format!("{number}.o"));
        std::fs::write(&path, object).map_err(temporary)?;
        linker.arg(path);
    }
    linker.args(inputs).arg("-lm").stdin(Stdio::null());
    output(&mut linker, "cc", "install a C compiler (such as the package gcc) to link with")?;
    File::open(program).map_err(temporary)
}

/// What an LLVM tool makes of `input`.
fn filter(name: &str, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut file = tempfile::tempfile().map_err(temporary)?;
    file.write_all(input).and_then(|()| file.rewind()).map_err(temporary)?;
    output(Command::new(llvm_tool(name)).args(arguments).stdin(file), name, INSTALL_LLVM)
}

/// The path of a tool: in `$LLVM_BIN`, or else in Debian's folder or as `NAME-22` on the `PATH`.
fn llvm_tool(name: &str) -> PathBuf {
    let debian = PathBuf::from("/usr/lib/llvm-22/bin").join(name);
    match std::env::var_os("LLVM_BIN").filter(|folder| !folder.is_empty()) {
        Some(folder) => PathBuf::from(folder).join(name),
        None if debian.is_file() => debian,
        None => format!("{name}-22").into(),
    }
}

fn output(command: &mut Command, name: &str, advice: &str) -> Result<Vec<u8>, Failure> {
    match command.output() {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            Err(Failure::File(format!("`{name}` failed:\n{}", complaint.trim_end())))
        }
        Err(error) => Err(Failure::File(format!("cannot run `{name}`: {error}\nhelp: {advice}"))),
    }
}

fn temporary(error: io::Error) -> Failure {
    Failure::File(format!("cannot write a temporary file: {error}"))
}
