//! Types. Those with no function of their own are made from their text.

use accir::ir::Type;

use crate::Error;
use crate::call::call;
use crate::handles::*;
use crate::support::AccirStringRef;

/// The type that MLIR spells as `text`, such as `!llvm.array<4 x f64>`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirTypeParseGet(
    context: AccirContext,
    text: AccirStringRef,
) -> AccirType {
    call(context, |call, ()| call.parse_type(unsafe { text.text() }?).map_err(Error::invalid))
}

/// The context that a type is in.
#[unsafe(no_mangle)]
pub extern "C" fn accirTypeGetContext(ty: AccirType) -> AccirContext {
    call(ty, |_, _| Ok(()))
}

/// The signless integer type of this width.
#[unsafe(no_mangle)]
pub extern "C" fn accirIntegerTypeGet(context: AccirContext, width: u32) -> AccirType {
    call(context, |call, ()| match width {
        ..=Type::WIDEST_INTEGER => Ok(call.integer_type(width)),
        _ => Err(Error::invalid("the integer type is too wide")),
    })
}

/// Whether a type is a signless integer.
#[unsafe(no_mangle)]
pub extern "C" fn accirTypeIsAInteger(ty: AccirType) -> bool {
    call(ty, |call, ty| Ok(call.integer_width(ty).is_some()))
}

/// The bits of a signless integer type.
#[unsafe(no_mangle)]
pub extern "C" fn accirIntegerTypeGetWidth(ty: AccirType) -> isize {
    call(ty, |call, ty| {
        let width = call.integer_width(ty).map(|width| width as usize);
        width.ok_or_else(|| Error::invalid("the type is not an integer"))
    })
}

/// `index`.
#[unsafe(no_mangle)]
pub extern "C" fn accirIndexTypeGet(context: AccirContext) -> AccirType {
    call(context, |_, ()| Ok(Type::INDEX))
}

/// `f32`.
#[unsafe(no_mangle)]
pub extern "C" fn accirF32TypeGet(context: AccirContext) -> AccirType {
    call(context, |_, ()| Ok(Type::F32))
}

/// `f64`.
#[unsafe(no_mangle)]
pub extern "C" fn accirF64TypeGet(context: AccirContext) -> AccirType {
    call(context, |_, ()| Ok(Type::F64))
}

/// The type of a `func.func`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirFunctionTypeGet(
    context: AccirContext,
    num_inputs: isize,
    inputs: *const AccirType,
    num_results: isize,
    results: *const AccirType,
) -> AccirType {
    call(context, |call, ()| {
        let (inputs, results) =
            unsafe { (call.all(num_inputs, inputs)?, call.all(num_results, results)?) };
        Ok(call.function_type(&inputs, &results))
    })
}
