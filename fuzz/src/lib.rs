//! What must hold for any input.

use accir::codes::lower::INVALID_IR;
use accir::directive::Device;
use accir::frontend::{Analysis, Options};
use accir::host::Language;
use accir::source::{Unit, render};

/// Options for `language`. The input's length picks a device type, so that mutations try each.
pub fn options(language: Language, input: &[u8]) -> Options {
    let device = Device::NAMED.get(input.len() % 16).copied();
    Options { language: Some(language), device, ..Options::default() }
}

/// What `check` accepts can be reported, and lowers to IR that verifies and prints.
pub fn exercise(mut analysis: Analysis) {
    if !analysis.has_errors() {
        accir::report::entries(&*analysis.host(), &analysis.program, &analysis.unit.sources)
            .for_each(drop);
    }
    if let Some(module) = analysis.lower() {
        module.context.verify(module.operation).unwrap();
        module.context.print(module.operation, Default::default()).unwrap();
    }
    show(&analysis.unit);
}

/// Every fault can be shown, and none is accir's own.
pub fn show(unit: &Unit) {
    let faults = unit.diagnostics.as_slice();
    let shown = render(unit, &faults[..faults.len().min(8)], false);
    assert!(faults.iter().all(|fault| *fault.code != INVALID_IR), "{shown}");
}
