//! Running accir, and the stock LLVM and MLIR 22 tools, without which the tests fail.

#![allow(dead_code, reason = "each test crate uses only some of these")]

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// The path of an LLVM 22 tool: in `$LLVM_BIN`, in Debian's folder, or as `NAME-22` on the `PATH`.
pub fn llvm_tool(name: &str) -> PathBuf {
    let folders = std::env::var_os("LLVM_BIN")
        .map(PathBuf::from)
        .into_iter()
        .chain(["/usr/lib/llvm-22/bin".into()]);
    folders
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
        .unwrap_or_else(|| format!("{name}-22").into())
}

/// What an LLVM tool prints for `input`, or its complaint.
pub fn try_llvm_tool(name: &str, arguments: &[&str], input: &str) -> Result<String, String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let output = Command::new(llvm_tool(name)).args(arguments).stdin(file).output();
    let output = output.unwrap_or_else(|error| {
        panic!("can't run {name} ({error}): install LLVM and MLIR 22, or set LLVM_BIN")
    });
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

/// What `mlir-opt` prints for IR that it must accept.
#[track_caller]
pub fn mlir_opt(arguments: &[&str], ir: &str) -> String {
    match try_llvm_tool("mlir-opt", arguments, ir) {
        Ok(output) => output,
        Err(complaint) => panic!("mlir-opt rejects this IR:\n{ir}\n{complaint}"),
    }
}

/// A temporary folder with these names and texts.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// What running each of `commands` in `folder` prints, and its exit status. `~` is a space in a word.
pub fn transcript(folder: &str, commands: &[&str]) -> String {
    let run = |arguments: &&str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_accir"));
        let output = command
            .current_dir(folder)
            .args(arguments.split(' ').map(|word| word.replace('~', " ")))
            .env_remove("CLICOLOR_FORCE")
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        format!("$ accir {arguments}\n{stderr}{stdout}[exit {}]\n\n", output.status.code().unwrap())
    };
    commands.iter().map(run).collect::<String>().replace(env!("CARGO_PKG_VERSION"), "VERSION")
}
