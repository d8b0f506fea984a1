//! The C preprocessor, through its public API.

use std::path::Path;

use accir::preprocess::{MacroOption, Options, Preprocessor, Token, TokenKind, expand_to_text};
use accir::source::{Unit, render};
use accir::target::TARGETS;

fn options() -> Options {
    let include_dirs =
        vec!["tests/preprocess/include".into(), "tests/preprocess/include/next".into()];
    Options { include_dirs, ..Options::default() }
}

struct Run {
    unit: Unit,
    tokens: Vec<Token>,
    was_stopped: bool,
}

impl Run {
    fn new(options: &Options, name: &str, text: &[u8]) -> Run {
        let mut unit = Unit::default();
        let mut tokens = Vec::<Token>::new();
        let mut preprocessor = Preprocessor::new(&mut unit, options, name.as_ref(), text.into());
        while tokens.pop_if(|last| last.kind == TokenKind::End).is_none() {
            let before = tokens.len();
            preprocessor.fill(&mut unit, &mut tokens);
            let count = |kind| tokens[before..].iter().filter(|token| token.kind == kind).count();
            assert_eq!(count(TokenKind::PragmaStart), count(TokenKind::PragmaEnd));
        }
        Run { unit, tokens, was_stopped: preprocessor.was_stopped() }
    }

    fn of(text: impl AsRef<[u8]>) -> Run {
        Run::new(&options(), "input.c", text.as_ref())
    }

    fn faults(&self) -> String {
        render(&self.unit, self.unit.diagnostics.as_slice(), false)
    }

    /// The tokens with a space between them. There must have been no fault.
    fn words(&self) -> String {
        assert_eq!(self.faults(), "");
        let words = self.tokens.iter().map(|token| match token.kind {
            TokenKind::PragmaStart => "«".into(),
            TokenKind::PragmaEnd => "»".into(),
            _ => String::from_utf8_lossy(token.spelling(&self.unit.names)),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// The message of the one fault, which must have been fatal.
    fn refusal(&self) -> &str {
        assert!(self.was_stopped);
        let [fault] = self.unit.diagnostics.as_slice() else { panic!("{}", self.faults()) };
        &fault.message
    }
}

fn relative(path: &Path) -> &str {
    path.strip_prefix(std::env::current_dir().unwrap()).unwrap().to_str().unwrap()
}

#[test]
fn expansions() {
    insta::glob!("preprocess/expand/*.c", |path| {
        let name = relative(path);
        let source = std::fs::read(path).unwrap();
        let text =
            expand_to_text(&mut Unit::default(), &options(), name.as_ref(), source[..].into());
        assert_eq!(Run::of(&text).words(), Run::new(&options(), name, &source).words());
        insta::with_settings!({ snapshot_path => "preprocess/snapshots" }, {
            insta::assert_snapshot!(String::from_utf8(text).unwrap());
        });
    });
}

#[test]
fn every_code_has_an_example() {
    for code in accir::codes::preprocess::ALL {
        let name = format!("tests/preprocess/faults/{}.c", code.name);
        let run = Run::new(&options(), &name, &std::fs::read(&name).unwrap());
        assert!(run.unit.diagnostics.as_slice().iter().all(|fault| fault.code == *code), "{name}");
        insta::with_settings!({ snapshot_path => "preprocess/snapshots" }, {
            insta::assert_snapshot!(code.name, run.faults());
        });
    }
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    let clean = "#define N 1 /* n */\n#if N\n#pragma acc wait \\\n (N)\n#endif\nx // y\n";
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace("\\\n", "\\ \t\n").into_bytes(),
        clean.replace(' ', "\t").trim_end().into(),
        format!("\u{feff}{clean}").into_bytes(),
        [b"// caf\xe9\n", clean.as_bytes()].concat(),
    ];
    for text in variants {
        assert_eq!(Run::of(text).words(), "« acc wait ( 1 ) » x");
    }
    assert!(Run::of(clean.replace('\n', "\r")).refusal().contains("CR alone"));
    assert!(Run::of((0..=255).collect::<Vec<u8>>()).refusal().contains("binary"));
}

#[test]
fn a_line_may_be_spliced_anywhere() {
    let text = "#define F(x) x%:%:1 <<= ... /* c */ 1e+3 L\"a\\\"\" // d\n#if 0\n'/*'\n#else\nF(y)\n#endif";
    let expected = Run::of(text).words();
    for at in 0..text.len() {
        assert_eq!(Run::of([&text[..at], "\\\n", &text[at..]].concat()).words(), expected, "{at}");
    }
}

#[test]
fn options_take_effect_in_order() {
    let define = |text: &str| MacroOption::Define(text.into());
    let options = Options {
        standard: "c99".parse().unwrap(),
        openacc: false,
        macros: vec![
            define("A"),
            define("F(x)=x+2"),
            define("B"),
            MacroOption::Undefine("B".into()),
        ],
        forced_includes: vec!["once.h".into(), "tests/preprocess/include/once.h".into()],
        ..options()
    };
    let run = Run::new(&options, "input.c", b"F(A) B _OPENACC __STDC_VERSION__ linux ??(");
    assert_eq!(run.words(), "once 1 + 2 B _OPENACC 199901L linux [");
    assert_eq!(Run::of("_OPENACC __STDC_VERSION__ linux").words(), "202506 201710L 1");
}

#[test]
fn predefined_macros_follow_the_target() {
    let text = b"__LDBL_MANT_DIG__ __CHAR_UNSIGNED__ __WCHAR_TYPE__ __UINT64_C(1)";
    let words = TARGETS
        .each_ref()
        .map(|target| Run::new(&Options { target, ..options() }, "input.c", text).words());
    assert_eq!(words, ["64 __CHAR_UNSIGNED__ int 1UL", "113 1 unsigned int 1UL"]);
}

#[test]
fn every_built_in_header_can_be_included_twice() {
    for entry in std::fs::read_dir("src/preprocess/include").unwrap() {
        let include = format!("#include <{}>\n", entry.unwrap().file_name().display());
        // `predefined.h` is not a header that programs can name.
        if !include.contains("predefined") {
            assert_eq!(Run::of(include.repeat(2)).words(), Run::of(&include).words());
        }
    }
}

#[test]
fn tokens_of_a_pragma_operator_point_into_its_literal() {
    let text = "_Pragma(\"acc bind(\\\"f\\\") seq\")";
    let Run { unit, tokens, .. } = Run::of(text);
    let written = tokens.iter().map(|token| &text[unit.sources.locate(token.span).unwrap().range]);
    assert_eq!(
        written.collect::<Vec<_>>(),
        ["_Pragma", "acc", "bind", "(", "\\\"f\\\"", ")", "seq", ")"]
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |open: &str, depth| format!("{}x{}", open.repeat(depth), ")".repeat(depth));
    let doubling = (0..40).map(|level| format!("#define M{} M{level} + M{level}\n", level + 1));
    let cases = [
        (doubling.collect::<String>() + "M40", "tokens from macro expansion"),
        (format!("#define F(x) x x\n{}", nested("F(", 40)), "tokens from macro expansion"),
        (
            format!("#define J(x) x##x\n#define F(x) J(x)\n{}", nested("F(", 40)),
            "tokens from macro expansion",
        ),
        (format!("#define F(x) x\n{}", nested("F(", 1100)), "nested macro calls"),
        (format!("#if {}\n#endif", nested("(", 100_000)), "levels of nesting"),
    ];
    for (text, limit) in cases {
        assert!(Run::of(text).refusal().contains(limit), "{limit}");
    }
    assert_eq!(Run::of("#bogus\n".repeat(1000)).unit.diagnostics.error_count(), 101);
}

#[test]
fn random_input_ends_without_a_panic() {
    let pieces = "\n|\n| |(|(|)|)|,|#|##|A|F|G|x|1|...|__VA_ARGS__|__VA_OPT__(|\\|\\\n|\"|'|/*|*/|//|é|\\u00e9|\
        \n#define A |\n#define F(x) |\n#define G(x,...) |\n#undef |\n#if |\n#elif |\n#else|\n#endif|defined |\
        \n#pragma acc |_Pragma(|\"acc F(\"|__has_include(|__LINE__|\n#line |<<|-|?|:|'\\377'|F(|G(";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let text: String = (0..60).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let run = Run::of(&text);
        assert!(!run.was_stopped || run.faults().contains("error"), "{text}");
    }
}
