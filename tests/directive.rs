//! The directive parser and printer, with no host.

use std::fmt::Write;

use accir::directive::{
    self, Clause, ClauseVisitor, DataClause, Device, Directive, Language, Role,
};
use accir::source::Span;

/// Parses with every span blank, so that two spellings of one directive compare equal.
fn parse_without_spans(text: &str, language: Language) -> Directive {
    let parsed = directive::parse_in(text.to_owned(), language, &|_| Span::NONE, &mut |fault| {
        panic!("`{text}`: {}", fault.message)
    });
    parsed.unwrap()
}

fn arguments(directive: &Directive) -> Vec<(Role, &str)> {
    directive
        .arguments
        .iter()
        .map(|argument| (argument.role, &directive.text[argument.range.clone()]))
        .collect()
}

fn assert_round_trip(text: &str, language: Language) -> String {
    let first = parse_without_spans(text, language);
    let printed = first.to_string();
    let second = parse_without_spans(&printed, language);
    let nodes = |parsed: &Directive| {
        (parsed.kind, parsed.subject.clone(), parsed.routine, parsed.clauses.clone())
    };
    assert_eq!(nodes(&first), nodes(&second), "{text}");
    assert_eq!(arguments(&first), arguments(&second), "{text}");
    printed
}

/// Each line of the file beside its printed form, or beside its faults.
fn transcript(lines: &str, language: Language) -> String {
    let mut text = String::new();
    for line in lines.lines() {
        writeln!(text, "{line}").unwrap();
        let Err(faults) = directive::parse(line, language) else {
            writeln!(text, "    = {}", assert_round_trip(line, language)).unwrap();
            continue;
        };
        for fault in faults {
            let start = fault.span.start as usize;
            let end = fault.span.end as usize;
            let carets = "^".repeat((end - start).max(1));
            writeln!(text, "{:start$}{carets} {}: {}", "", fault.code.id, fault.message).unwrap();
            if let Some(fix) = fault.fix {
                let before = &line[..fix.span.start as usize];
                let after = &line[fix.span.end as usize..];
                writeln!(text, "    fixed: {before}{}{after}", fix.replacement).unwrap();
            }
        }
    }
    text
}

#[test]
fn transcripts() {
    insta::glob!("directive/*.txt", |path| {
        let is_fortran = path.ends_with("fortran.txt");
        let language = if is_fortran { Language::Fortran } else { Language::C };
        insta::assert_snapshot!(transcript(&std::fs::read_to_string(path).unwrap(), language));
    });
}

/// Whatever still parses after a few random edits prints to text that gives the same AST.
#[test]
fn mutated_directives_round_trip() {
    const PIECES: &[&str] =
        &["(", ")", ",", ":", "*", "?", " ", "[", "]", "zero", "num", "+", "\"", "é", "gang", "::"];
    let lines: Vec<_> = include_str!("directive/c.txt").lines().collect();
    let mut random = fastrand::Rng::with_seed(2025);
    let mut parsed = 0;
    for _ in 0..20_000 {
        let mut text: Vec<_> = lines[random.usize(..lines.len())].chars().collect();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=text.len());
            let end = (start + random.usize(..3)).min(text.len());
            text.splice(start..end, PIECES[random.usize(..PIECES.len())].chars());
        }
        let text = String::from_iter(text);
        match directive::parse(&text, Language::C) {
            Ok(_) => parsed += usize::from(!assert_round_trip(&text, Language::C).is_empty()),
            Err(faults) => assert!(!faults.is_empty(), "`{text}` fails with no message"),
        }
    }
    assert!(parsed > 500, "only {parsed} mutants parse");
}

#[test]
fn visitor_sees_clauses_in_order() {
    struct Counts(Vec<usize>);
    impl ClauseVisitor for Counts {
        fn visit_data(&mut self, _: &Clause, data: &DataClause) {
            self.0.push(data.variables.len());
        }
    }
    let mut counts = Counts(Vec::new());
    directive::parse("data copy(a, b) if(c) create(d[f(1, 2):3])", Language::C)
        .unwrap()
        .accept(&mut counts);
    assert_eq!(counts.0, [2, 1]);
}

#[test]
fn a_named_group_beats_the_star_which_beats_the_general_clause() {
    let text = "parallel loop num_gangs(1) seq async dtype(*) num_gangs(2) dtype(nvidia) vector dtype(host) num_gangs(3)";
    let on = |device| {
        let mut directive = directive::parse(text, Language::C).unwrap();
        directive.specialize(device);
        directive.to_string()
    };
    assert_eq!(on(Device::Host), "parallel loop seq async num_gangs(3)");
    assert_eq!(on(Device::Radeon), "parallel loop seq async num_gangs(2)");
    assert_eq!(on(Device::Nvidia), "parallel loop num_gangs(1) async vector");
}

#[test]
fn a_directive_may_be_given_as_it_stands_in_a_file() {
    use accir::Language::{C, Fortran};
    let parsed = |text, language| accir::parse_directive(text, language).map(|it| it.to_string());
    for (text, language) in [
        ("#pragma acc data \\\r\n  co\\\npy(a, b) // copy(c)\n", C),
        ("#pragma acc data /* ' */ copy(a /* , c) */, b)", C),
        ("!$acc data & ! it's\n\n  ! copy(c)\n  !$acc co&\r\n!$acc&py(a, b) ! copy(c)", Fortran),
        ("C$ACC DATA\nC$ACC+COPY(a,\n*$ACC& b)\n", Fortran),
    ] {
        assert_eq!(parsed(text, language).unwrap(), "data copy(a, b)", "{text}");
    }
    assert_eq!(parsed(r#"routine bind("\"//")"#, C).unwrap(), r#"routine bind("\"//")"#);
    assert_eq!(parsed("routine bind('!&')", Fortran).unwrap(), "routine bind('!&')");
    for (text, language) in
        [("loop /* seq", C), ("!$acc loop &", Fortran), ("!$acc loop\n!$acc seq", Fortran)]
    {
        assert!(parsed(text, language).is_err(), "{text}");
    }
}
