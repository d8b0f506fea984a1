//! The macros that describe the implementation, the standard and the target.

use super::{Options, Standard};
use crate::target::{Architecture, FloatFormat, Target};

/// The `#define` lines that are read before anything else.
pub fn directives(options: &Options) -> String {
    let mut macros = Macros(String::with_capacity(16 << 10));
    macros.0.push_str(include_str!("include/predefined.h"));
    macros.define(&["__VERSION__ \"accir ", env!("CARGO_PKG_VERSION"), "\""]);
    if options.openacc {
        macros.define(&["_OPENACC 202506"]);
    }
    macros.standard(options.standard);
    macros.target(options.target);
    macros.integers();
    macros.float("FLT", FloatFormat::Single, "F");
    macros.float("DBL", FloatFormat::Double, "");
    macros.float("LDBL", options.target.long_double, "L");
    macros.0
}

struct Macros(String);

/// An integer type's name, greatest value, literal suffix and width.
type Integer = [&'static str; 4];

/// The signed and the unsigned type of each width.
const INTEGERS: [[Integer; 2]; 4] = [
    [["signed char", "127", "", "8"], ["unsigned char", "255", "", "8"]],
    [["short int", "32767", "", "16"], ["short unsigned int", "65535", "", "16"]],
    [["int", "2147483647", "", "32"], ["unsigned int", "4294967295", "U", "32"]],
    [
        ["long int", "9223372036854775807", "L", "64"],
        ["long unsigned int", "18446744073709551615", "UL", "64"],
    ],
];

impl Macros {
    fn define(&mut self, pieces: &[&str]) {
        self.0.push_str("#define ");
        self.0.extend(pieces.iter().copied());
        self.0.push('\n');
    }

    fn define_each(&mut self, definitions: &[&str]) {
        definitions.iter().for_each(|definition| self.define(&[definition]));
    }

    fn standard(&mut self, standard: Standard) {
        let version = match standard.year {
            ..1999 => None,
            1999..2011 => Some("199901L"),
            2011..2017 => Some("201112L"),
            2017..2023 => Some("201710L"),
            2023.. => Some("202311L"),
        };
        match version {
            _ if standard.is_cxx => self.cxx(standard.year),
            Some(version) => {
                self.define(&["__STDC_VERSION__ ", version]);
                self.define(&["__GNUC_STDC_INLINE__ 1"]);
            }
            None => self.define(&["__GNUC_GNU_INLINE__ 1"]),
        }
        self.define_each(if standard.gnu {
            &["linux 1", "unix 1"]
        } else {
            &["__STRICT_ANSI__ 1"]
        });
    }

    fn cxx(&mut self, year: u16) {
        let version = match year {
            ..2011 => "199711L",
            2011..2014 => "201103L",
            2014..2017 => "201402L",
            2017..2020 => "201703L",
            2020..2023 => "202002L",
            2023..2026 => "202302L",
            2026.. => "202400L",
        };
        self.define(&["__cplusplus ", version]);
        self.0.push_str(include_str!("include/predefined_cxx.h"));
        // In C++ these words are operators with no header, and `#if` takes them too.
        self.0.push_str(include_str!("include/iso646.h"));
    }

    fn target(&mut self, target: &Target) {
        self.define_each(match target.architecture {
            Architecture::X86_64 => &["__x86_64__ 1", "__x86_64 1", "__amd64__ 1", "__amd64 1"],
            Architecture::AArch64 => {
                &["__aarch64__ 1", "__AARCH64EL__ 1", "__ARM_64BIT_STATE 1", "__ARM_ARCH 8"]
            }
        });
        if !target.char_is_signed {
            self.define(&["__CHAR_UNSIGNED__ 1"]);
        }
        self.integer(&["WCHAR"], INTEGERS[2][usize::from(!target.wchar_is_signed)]);
        self.define_each(match target.wchar_is_signed {
            true => &["__WCHAR_MIN__ (-__WCHAR_MAX__ - 1)"],
            false => &["__WCHAR_MIN__ 0U", "__WCHAR_UNSIGNED__ 1"],
        });
    }

    fn integers(&mut self) {
        let [_, short, int, long] = INTEGERS;
        for (index, sign) in ["", "U"].into_iter().enumerate() {
            for integer @ [_, _, _, width] in INTEGERS.map(|pair| pair[index]) {
                self.integer(&[sign, "INT", width], integer);
                self.constant(&[sign, "INT", width].concat(), integer);
                self.integer(&[sign, "INT_LEAST", width], integer);
                let fast = if width == "8" { integer } else { long[index] };
                self.integer(&[sign, "INT_FAST", width], fast);
            }
            self.integer(&[sign, "INTPTR"], long[index]);
            self.integer(&[sign, "INTMAX"], long[index]);
            self.constant(&[sign, "INTMAX"].concat(), long[index]);
        }
        self.integer(&["SIZE"], long[1]);
        self.integer(&["PTRDIFF"], long[0]);
        self.integer(&["WINT"], int[1]);
        self.integer(&["SIG_ATOMIC"], int[0]);
        self.integer(&["CHAR16"], short[1]);
        self.integer(&["CHAR32"], int[1]);
    }

    fn integer(&mut self, name: &[&str], [spelling, max, suffix, width]: Integer) {
        let name = name.concat();
        self.define(&["__", &name, "_TYPE__ ", spelling]);
        self.define(&["__", &name, "_MAX__ ", max, suffix]);
        self.define(&["__", &name, "_WIDTH__ ", width]);
    }

    fn constant(&mut self, name: &str, [_, _, suffix, _]: Integer) {
        self.define(&["__", name, "_C(c) c", if suffix.is_empty() { "" } else { " ## " }, suffix]);
    }

    fn float(&mut self, name: &str, format: FloatFormat, suffix: &str) {
        const COUNTS: [&str; 7] =
            ["MANT_DIG", "DIG", "DECIMAL_DIG", "MIN_EXP", "MAX_EXP", "MIN_10_EXP", "MAX_10_EXP"];
        const VALUES: [&str; 4] = ["MAX", "MIN", "EPSILON", "DENORM_MIN"];
        let (counts, values) = characteristics(format);
        for (property, count) in COUNTS.into_iter().zip(counts.split(' ')) {
            self.define(&["__", name, "_", property, "__ ", count]);
        }
        for (property, value) in VALUES.into_iter().zip(values.split(' ')) {
            self.define(&["__", name, "_", property, "__ ", value, suffix]);
        }
        for property in ["DENORM", "INFINITY", "QUIET_NAN"] {
            self.define(&["__", name, "_HAS_", property, "__ 1"]);
        }
    }
}

/// What `<float.h>` says of a format, in the order of the names in [`Macros::float`].
fn characteristics(format: FloatFormat) -> (&'static str, &'static str) {
    match format {
        FloatFormat::Half => ("11 3 5 (-13) 16 (-4) 4", "0x1.ffcp15 0x1p-14 0x1p-10 0x1p-24"),
        FloatFormat::Single => {
            ("24 6 9 (-125) 128 (-37) 38", "0x1.fffffep127 0x1p-126 0x1p-23 0x1p-149")
        }
        FloatFormat::Double => (
            "53 15 17 (-1021) 1024 (-307) 308",
            "0x1.fffffffffffffp1023 0x1p-1022 0x1p-52 0x1p-1074",
        ),
        FloatFormat::Extended => (
            "64 18 21 (-16381) 16384 (-4931) 4932",
            "0x1.fffffffffffffffep16383 0x1p-16382 0x1p-63 0x1p-16445",
        ),
        FloatFormat::Quad => (
            "113 33 36 (-16381) 16384 (-4931) 4932",
            "0x1.ffffffffffffffffffffffffffffp16383 0x1p-16382 0x1p-112 0x1p-16494",
        ),
    }
}
