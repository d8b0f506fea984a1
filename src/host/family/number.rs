//! The forms of a number.

/// What a preprocessing number turns out to be.
pub enum Number<'t> {
    /// An integer, with the first type that holds it (C17 6.4.4.1).
    Integer {
        value: u64,
        /// How often that type says `long`.
        longs: usize,
        is_signed: bool,
    },
    /// A floating constant. What its suffix means is the language's business.
    Float { digits: &'t str, suffix: &'t str },
}

/// Reads a preprocessing number that is in lower case.
pub fn read(text: &str) -> Result<Number<'_>, &'static str> {
    let (radix, body) = match text.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0b", body)) => (2, body),
        _ => (10, text),
    };
    let rest = body.trim_start_matches(|c: char| c.is_digit(radix) || c == '.');
    let mantissa = &body[..body.len() - rest.len()];
    let exponent = rest.strip_prefix(if radix == 16 { 'p' } else { 'e' });
    if exponent.is_none() && !mantissa.contains('.') {
        let radix = if radix == 10 && text.starts_with('0') { 8 } else { radix };
        return integer(mantissa, radix, rest);
    }
    let unsigned = exponent.map(|exponent| exponent.strip_prefix(['+', '-']).unwrap_or(exponent));
    let suffix =
        unsigned.map_or(rest, |digits| digits.trim_start_matches(|c: char| c.is_ascii_digit()));
    Ok(Number::Float { digits: &text[..text.len() - suffix.len()], suffix })
}

fn integer(digits: &str, radix: u32, suffix: &str) -> Result<Number<'static>, &'static str> {
    let length = suffix.strip_prefix('u').or(suffix.strip_suffix('u'));
    let fewest = match length.unwrap_or(suffix) {
        longs @ ("" | "l" | "ll") => longs.len(),
        "i" | "j" => return Err("complex integers are not supported"),
        _ => return Err("invalid suffix on an integer constant"),
    };
    let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => "this integer constant does not fit in 64 bits",
        _ => "invalid digits in an integer constant",
    })?;
    let mut candidates = (fewest..=2).flat_map(|longs| [(longs, true), (longs, false)]);
    let suits = |&(longs, is_signed): &(usize, bool)| {
        let is_allowed = if is_signed { length.is_none() } else { length.is_some() || radix != 10 };
        let bits = if longs == 0 { 32 } else { 64 };
        is_allowed && u64::BITS - value.leading_zeros() + u32::from(is_signed) <= bits
    };
    let (longs, is_signed) = candidates.find(suits).unwrap_or((2, false));
    Ok(Number::Integer { value, longs, is_signed })
}
