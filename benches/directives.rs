//! How many directives `parse_directive` reads in a second of CPU time.

use std::hint::black_box;

use accir::Language;
use cpu_time::ProcessTime;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

/// Each kind of directive that programs commonly have, from no clause to six.
const DIRECTIVES: &str = include_str!("directives.txt");

fn parse_directive(criterion: &mut Criterion) {
    let directives: Vec<_> = DIRECTIVES.lines().collect();
    let mut group = criterion.benchmark_group("parse_directive");
    group.throughput(Throughput::Elements(directives.len() as u64));
    group.bench_function("mixed", |bencher| {
        bencher.iter_custom(|rounds| {
            let start = ProcessTime::now();
            for text in (0..rounds).flat_map(|_| &directives) {
                black_box(accir::parse_directive(black_box(text), Language::C).unwrap());
            }
            start.elapsed()
        })
    });
}

criterion_group!(benches, parse_directive);
criterion_main!(benches);
