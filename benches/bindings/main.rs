//! What the bindings add to the time of lowering a file, and how a walk from Python grows.
//!
//! It first builds and installs both bindings as a user would. Each sample is a process that times
//! itself by its CPU time, so that all three languages are measured alike.

use std::process::Command;
use std::time::Duration;

use accir::{Options, Source, ir::Context};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const INSTALL: &str = r#"
    make -C bindings/c install PREFIX="$0"
    cc -O2 benches/bindings/lower.c -I"$0/include" -L"$0/lib" -Wl,-rpath,"$0/lib" -laccir -o "$0/lower"
    python3 -m venv "$0/venv"
    "$0/venv/bin/pip" install --force-reinstall ./bindings/python"#;

/// Writes a file of `count` functions, and gives its path.
fn source(count: u64) -> String {
    let function = |it| include_str!("../../examples/saxpy.c").replace("saxpy", &format!("f{it}"));
    let path = format!("{SCRATCH}/functions{count}.c");
    std::fs::write(&path, String::from_iter((0..count).map(function))).unwrap();
    path
}

/// The Rust side of what `lower.c` and `measure.py` do.
fn lower(path: &str, count: u64) {
    let lower = || {
        let source = Source::read(path).unwrap();
        accir::lower(&mut Context::new(), &source, &Options::default()).unwrap();
    };
    lower();
    let start = cpu_time::ProcessTime::now();
    (0..count).for_each(|_| lower());
    println!("{}", start.elapsed().as_secs_f64());
}

/// `command` takes a number of runs, and prints the seconds that they took.
fn measure(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, size: u64, command: &[&str]) {
    let path = source(size);
    group.throughput(Throughput::Elements(size)).sampling_mode(SamplingMode::Flat).sample_size(20);
    group.bench_function(BenchmarkId::new(name, size), |bencher| {
        bencher.iter_custom(|runs| {
            let mut process = Command::new(command[0]);
            let output =
                process.args(&command[1..]).arg(&path).arg(runs.to_string()).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            Duration::from_secs_f64(String::from_utf8_lossy(&output.stdout).trim().parse().unwrap())
        })
    });
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    if let [_, job, path, count] = &*arguments
        && job == "--lower"
    {
        return lower(path, count.parse().unwrap());
    }
    assert!(Command::new("sh").args(["-ec", INSTALL, SCRATCH]).status().unwrap().success());
    let (c, python) = (format!("{SCRATCH}/lower"), format!("{SCRATCH}/venv/bin/python"));
    let script = "benches/bindings/measure.py";
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("lower");
    for size in [1, 1000] {
        measure(&mut group, "rust", size, &[&arguments[0], "--lower"]);
        measure(&mut group, "c", size, &[&c]);
        measure(&mut group, "python", size, &[&python, script, "lower"]);
    }
    group.finish();
    let mut group = criterion.benchmark_group("python");
    for job in ["walk", "iterate", "index"] {
        for size in [100, 1000, 10_000] {
            measure(&mut group, job, size, &[&python, script, job]);
        }
    }
}
