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
        "float.h" "iso646.h" "limits.h" "omp.h" "openacc.h" "stdalign.h" "stdarg.h" "stdatomic.h"
        "stdbool.h" "stddef.h" "stdint.h" "stdnoreturn.h" "tgmath.h"
    }
}
