//! The header is generated from the source.

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let header = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let has_changed = header.unwrap().write_to_file("include/accir.h");
    assert!(!has_changed, "include/accir.h was out of date, and has been written anew");
}
