//! The extension module exports the C API. With the shared library's name, it is also what the
//! loader gives a C extension that needs that library, so that both see the same handles.

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libaccir.so");
}
