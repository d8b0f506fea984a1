//! The rules of OpenACC, on C.
//!
//! In `check/rules/*.c`, each line that is to get messages ends with a comment that lists their codes.
//!
//! `check/c.cases` holds many small files, each under a header that gives its verdict:
//! `=== NAME ok`, `=== NAME warning` or `=== NAME error LINE`.

mod common;

use accir::directive::{self, Device, Language};
use accir::frontend::{Analysis, Options};
use accir::ir::PrintOptions;
use accir::source::{Message, Policy, Severity, render};

fn analyze(text: &str, strict: bool, device: Option<Device>) -> Analysis {
    let options =
        Options { policy: Policy { strict, ..Policy::default() }, device, ..Options::default() };
    Analysis::new("input.c", text.as_bytes().into(), &options)
}

fn shown(analysis: &Analysis) -> String {
    render(&analysis.unit, analysis.unit.diagnostics.as_slice(), false)
}

/// The line, code and severity of each fault.
fn faults(analysis: &Analysis) -> impl Iterator<Item = (usize, &'static str, Severity)> {
    let messages = analysis
        .unit
        .diagnostics
        .as_slice()
        .iter()
        .map(|fault| Message::new(&analysis.unit.sources, fault));
    messages
        .map(|message| (message.location.unwrap().start.line, message.code.id, message.severity))
}

/// The IR of a file with no error, which has passed accir's verifier, as one of many for `mlir-opt`.
fn lowered(mut analysis: Analysis, text: &str) -> String {
    let mut ir = String::new();
    let is_whole = analysis.print(PrintOptions::default(), &mut |piece| ir += piece);
    assert!(is_whole, "{text}\n{}", shown(&analysis));
    ir + "// -----\n"
}

#[test]
fn each_marked_line_gets_its_codes_and_no_other_line_gets_any() {
    let mut failures = String::new();
    for entry in std::fs::read_dir("tests/check/rules").unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let comments = text
            .lines()
            .zip(1..)
            .filter_map(|(line, number)| Some((number, line.split_once(" // ")?.1)));
        let marked: Vec<_> = comments
            .flat_map(|(number, codes)| codes.split(' ').map(move |code| (number, code)))
            .collect();
        let analysis = analyze(&text, false, None);
        let mut found: Vec<_> = faults(&analysis).map(|(line, code, _)| (line, code)).collect();
        found.sort();
        if found != marked {
            failures += &format!("{}:\nmarked {marked:?}\nfound  {found:?}\n", path.display());
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

/// Constructs are checked in batches, and the directives before a file move where those end.
#[test]
fn messages_do_not_depend_on_how_many_directives_come_first() {
    let sorted_faults = |text: &str| {
        let mut found: Vec<_> =
            faults(&analyze(text, false, None)).map(|(line, code, _)| (line, code)).collect();
        found.sort();
        found
    };
    for entry in std::fs::read_dir("tests/check/rules").unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let alone = sorted_faults(&format!("\n{text}"));
        assert!(!alone.is_empty());
        for count in (1..50).step_by(4) {
            let waits = r#"_Pragma("acc wait")"#.repeat(count);
            let shifted = sorted_faults(&format!("void padding(void) {{ {waits} }}\n{text}"));
            assert_eq!(shifted, alone, "{} after {count}", path.display());
        }
    }
}

/// The words of each case's header, and its text.
fn cases() -> impl Iterator<Item = (Vec<&'static str>, &'static str)> {
    let cases = include_str!("check/c.cases").split("\n=== ").skip(1);
    cases
        .map(|case| case.split_once('\n').unwrap())
        .map(|(header, text)| (header.split(' ').collect(), text))
}

#[test]
fn each_case_gets_its_verdict() {
    let mut modules = String::new();
    for (header, text) in cases() {
        let name = header[0];
        let lenient = analyze(text, false, None);
        let strict = analyze(text, true, None);
        let holds = match header[1..] {
            ["ok"] => !strict.has_errors(),
            ["warning"] => {
                !lenient.has_errors()
                    && faults(&lenient).count() > 0
                    && strict.has_errors() == name.starts_with("tolerated/")
            }
            ["error", line] => {
                let is_near = |(at, _, severity): (usize, _, _)| {
                    severity == Severity::Error && at.abs_diff(line.parse().unwrap()) <= 2
                };
                faults(if name.starts_with("syntax/") || name.starts_with("var/") {
                    &lenient
                } else {
                    &strict
                })
                .any(is_near)
            }
            _ => panic!("{name} has no verdict"),
        };
        assert!(holds, "{header:?}:\n{}", shown(&strict));
        if !lenient.has_errors() {
            modules += &lowered(lenient, text);
        }
    }
    common::mlir_opt(&["--split-input-file"], &modules);
}

/// Each clause that `sources` hold.
fn clauses(sources: &[&str]) -> Vec<String> {
    let directives =
        sources.iter().flat_map(|text| text.lines()).filter_map(|line| line.split_once(SENTINEL));
    let parsed = directives.filter_map(|(_, text)| directive::parse(text, Language::C).ok());
    let mut clauses: Vec<_> = parsed
        .flat_map(|parsed| {
            Vec::from_iter(parsed.clauses.iter().map(|clause| parsed.clause_text(clause)))
        })
        .collect();
    clauses.sort();
    clauses.dedup();
    clauses
}

const SENTINEL: &str = "#pragma acc ";

/// Globals with the names that most clauses use, so that a clause can move to another case.
const SURROUNDINGS: &str =
    "int n, k, x, v, i, j; float s, *a, *b, *p, t[10], g[8][4], u[4], **rows;\n";

/// `directive` with one thing changed.
fn mutate(directive: &str, clauses: &[String], random: &mut fastrand::Rng) -> String {
    const NAMES: [&str; 10] = ["n", "i", "j", "s", "a", "t", "g", "rows", "0", "2"];
    let mut words: Vec<_> =
        directive.split_inclusive([' ', '(', ')', '[', ']', ':', ',']).map(str::to_owned).collect();
    let at = random.usize(..words.len());
    let clause = random.choice(clauses).unwrap();
    match random.u8(..10) {
        0 => drop(words.remove(at)),
        1 => words[0] = format!("{} ", random.choice(directive::DirectiveKind::ALL).unwrap()),
        2 | 3 => {
            words[at] = random.choice(NAMES).unwrap().to_owned()
                + words[at].trim_start_matches(char::is_alphanumeric)
        }
        4 => words.push(format!(
            " device_type({}) {clause}",
            random.choice(Device::NAMED).unwrap().spelling()
        )),
        5 | 6 => {
            let opening = random
                .choice([
                    "copy(",
                    "private(",
                    "firstprivate(",
                    "reduction(+:",
                    "present(",
                    "deviceptr(",
                    "create(",
                ])
                .unwrap();
            let subscript = random.choice(["", "", "[0:n]", "[i]", "[1:2][0:4]", "[:]"]).unwrap();
            words.push(format!(" {opening}{}{subscript})", random.choice(NAMES).unwrap()))
        }
        _ => words.push(format!(" {clause}")),
    }
    words.concat()
}

#[test]
fn a_mutated_directive_is_refused_or_lowers_to_valid_ir() {
    let rounds = std::env::var("ACCIR_MUTANTS").map_or(3000, |count| count.parse().unwrap());
    let sources: Vec<_> = cases()
        .map(|(_, text)| text)
        .filter(|text| text.contains(SENTINEL) && !analyze(text, false, None).has_errors())
        .collect();
    let clauses = clauses(&sources);
    let mut random = fastrand::Rng::with_seed(3);
    let mut modules = String::new();
    let mut accepted = 0;
    for _ in 0..rounds {
        let mut lines: Vec<_> =
            random.choice(&sources).unwrap().lines().map(str::to_owned).collect();
        let directives: Vec<_> =
            (0..lines.len()).filter(|&index| lines[index].contains(SENTINEL)).collect();
        for _ in 0..random.usize(1..3) {
            let line = &mut lines[*random.choice(&directives).unwrap()];
            let directive = line.split_once(SENTINEL).unwrap().1.to_owned() + " ";
            *line = SENTINEL.to_owned() + &mutate(&directive, &clauses, &mut random);
        }
        let text = SURROUNDINGS.to_owned() + &lines.join("\n");
        let analysis =
            analyze(&text, false, random.choice([None, None, Some(Device::Nvidia)]).unwrap());
        shown(&analysis);
        if !analysis.has_errors() {
            accir::report::entries(&*analysis.host(), &analysis.program, &analysis.unit.sources)
                .for_each(drop);
            modules += &lowered(analysis, &text);
            accepted += 1;
        }
    }
    assert!(accepted > rounds / 20, "only {accepted} mutants were accepted");
    if let Err(complaint) = common::try_llvm_tool("mlir-opt", &["--split-input-file"], &modules) {
        panic!("{complaint}");
    }
}
