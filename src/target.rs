//! The machines that accir lays data out for: one table, one row each.

/// A processor family, for what a table cannot say, such as a calling convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    /// x86-64, with the System V ABI.
    X86_64,
    /// 64-bit Arm, with AAPCS64.
    AArch64,
}

/// A binary floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatFormat {
    /// IEEE binary16.
    Half,
    /// IEEE binary32.
    Single,
    /// IEEE binary64.
    Double,
    /// The x87's 80 bits, stored in 16 bytes.
    Extended,
    /// IEEE binary128.
    Quad,
}

impl FloatFormat {
    /// The size in memory, which is also the alignment.
    pub const fn size(self) -> u64 {
        match self {
            FloatFormat::Half => 2,
            FloatFormat::Single => 4,
            FloatFormat::Double => 8,
            FloatFormat::Extended | FloatFormat::Quad => 16,
        }
    }
}

/// What differs between targets. All are little-endian LP64 Linux.
#[derive(Debug, PartialEq, Eq)]
pub struct Target {
    /// The processor family.
    pub architecture: Architecture,
    /// LLVM's name for the target.
    pub triple: &'static str,
    /// Debian's name for it, which is also the folder of its headers under `/usr/include`.
    pub multiarch: &'static str,
    /// LLVM's data layout string.
    pub data_layout: &'static str,
    /// Whether plain `char` is signed.
    pub char_is_signed: bool,
    /// Whether `wchar_t` is signed.
    pub wchar_is_signed: bool,
    /// The format of `long double`.
    pub long_double: FloatFormat,
    /// Whether a bit-field with no name still aligns its struct.
    pub unnamed_bit_fields_align: bool,
}

/// Every target.
pub static TARGETS: [Target; 2] = [
    Target {
        architecture: Architecture::X86_64,
        triple: "x86_64-unknown-linux-gnu",
        multiarch: "x86_64-linux-gnu",
        data_layout: "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
        char_is_signed: true,
        wchar_is_signed: true,
        long_double: FloatFormat::Extended,
        unnamed_bit_fields_align: false,
    },
    Target {
        architecture: Architecture::AArch64,
        triple: "aarch64-unknown-linux-gnu",
        multiarch: "aarch64-linux-gnu",
        data_layout: "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
        char_is_signed: false,
        wchar_is_signed: false,
        long_double: FloatFormat::Quad,
        unnamed_bit_fields_align: true,
    },
];

impl Target {
    /// The target that accir itself runs on.
    pub fn native() -> &'static Target {
        &TARGETS[usize::from(cfg!(target_arch = "aarch64"))]
    }

    /// The target that a triple such as `aarch64-linux-gnu`, or a bare architecture, names.
    pub fn from_triple(triple: &str) -> Option<&'static Target> {
        let mut parts = triple.split('-');
        let architecture = match parts.next()? {
            "x86_64" | "amd64" => Architecture::X86_64,
            "aarch64" | "arm64" => Architecture::AArch64,
            _ => return None,
        };
        let is_linux =
            parts.all(|part| matches!(part, "unknown" | "pc" | "redhat" | "linux" | "gnu"));
        TARGETS.iter().find(|target| is_linux && target.architecture == architecture)
    }
}
