//! The headers that come with a compiler and not with the C library.

/// The text of the built-in header `name`.
pub fn find(name: &str) -> Option<&'static [u8]> {
    macro_rules! among {
        ($($header:literal)*) => {
            match name {
                $($header => Some(include_bytes!(concat!("include/", $header))),)*
                _ => None,
            }
        };
    }
    among! {
        "complex.h" "float.h" "iso646.h" "limits.h" "omp.h" "openacc.h" "stdalign.h" "stdarg.h"
        "stdatomic.h" "stdbool.h" "stddef.h" "stdint.h" "stdnoreturn.h" "tgmath.h"
    }
}

/// The built-in header that serves C++ for `name`. Of the others, C++ needs none.
pub fn for_cxx(name: &str) -> Option<&str> {
    match name {
        "cfloat" => Some("float.h"),
        "climits" => Some("limits.h"),
        "cstdint" => Some("stdint.h"),
        "float.h" | "limits.h" | "omp.h" | "openacc.h" | "stdint.h" => Some(name),
        _ => None,
    }
}

/// Whether `name` is a header of the C or the C++ library, going by its form.
pub fn is_standard(name: &str) -> bool {
    const OF_C: &str = "assert complex ctype errno fcntl fenv inttypes iso646 locale malloc math \
        memory pthread setjmp signal stdalign stdarg stdatomic stdbool stddef stdio stdlib string \
        strings tgmath time unistd wchar wctype";
    match name.strip_suffix(".h") {
        Some(stem) => stem.starts_with("sys/") || OF_C.split(' ').any(|known| known == stem),
        None => !name.contains(['.', '/']),
    }
}
