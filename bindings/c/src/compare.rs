//! Null tests and equality. They look at the handles alone, so they never fail.

use crate::handles::*;

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirContextIsNull(context: AccirContext) -> bool {
    context.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirContextEqual(left: AccirContext, right: AccirContext) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirLocationIsNull(location: AccirLocation) -> bool {
    location.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirLocationEqual(left: AccirLocation, right: AccirLocation) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirModuleIsNull(module: AccirModule) -> bool {
    module.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirModuleEqual(left: AccirModule, right: AccirModule) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationIsNull(operation: AccirOperation) -> bool {
    operation.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationEqual(left: AccirOperation, right: AccirOperation) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionIsNull(region: AccirRegion) -> bool {
    region.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionEqual(left: AccirRegion, right: AccirRegion) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockIsNull(block: AccirBlock) -> bool {
    block.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockEqual(left: AccirBlock, right: AccirBlock) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueIsNull(value: AccirValue) -> bool {
    value.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueEqual(left: AccirValue, right: AccirValue) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirTypeIsNull(ty: AccirType) -> bool {
    ty.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirTypeEqual(left: AccirType, right: AccirType) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeIsNull(attribute: AccirAttribute) -> bool {
    attribute.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeEqual(left: AccirAttribute, right: AccirAttribute) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirIdentifierIsNull(identifier: AccirIdentifier) -> bool {
    identifier.is_null()
}

/// Whether both handles stand for the same thing.
#[unsafe(no_mangle)]
pub extern "C" fn accirIdentifierEqual(left: AccirIdentifier, right: AccirIdentifier) -> bool {
    left == right
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirPassManagerIsNull(pass_manager: AccirPassManager) -> bool {
    pass_manager.is_null()
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirDirectiveIsNull(directive: AccirDirective) -> bool {
    directive.is_null()
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpOperandIsNull(operand: AccirOpOperand) -> bool {
    operand.is_null()
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirSymbolTableIsNull(table: AccirSymbolTable) -> bool {
    table.is_null()
}
