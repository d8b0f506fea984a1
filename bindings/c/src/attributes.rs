//! Attributes. Those with no function of their own are made from their text.

use accir::ir::{Attribute, AttributeKind, Symbol, Type};

use crate::call::{Output, at, call};
use crate::handles::*;
use crate::support::{AccirStringRef, slice};
use crate::{Error, Id};

/// An attribute of an operation, with its name.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AccirNamedAttribute {
    pub name: AccirIdentifier,
    pub attribute: AccirAttribute,
}

impl Output<(accir::ir::Text, Attribute)> for AccirNamedAttribute {
    fn of(outcome: Option<(Id, (accir::ir::Text, Attribute))>) -> Self {
        outcome.map_or_else(Self::default, |(session, (name, attribute))| Self {
            name: Handle::new(session, name),
            attribute: Handle::new(session, attribute),
        })
    }
}

/// Gives what `$pattern` finds in an attribute, or fails if it is of another kind.
macro_rules! read {
    ($handle:ident, |$call:pat_param, $pattern:pat_param| $value:expr) => {
        call($handle, |call, attribute| match (&*call, call.attribute_kind(attribute)) {
            ($call, $pattern) => Ok($value),
            _ => Err(Error::invalid("the attribute is of another kind")),
        })
    };
}

fn is(attribute: AccirAttribute, test: fn(&AttributeKind) -> bool) -> bool {
    call(attribute, |call, attribute| Ok(test(call.attribute_kind(attribute))))
}

/// Pairs an attribute with a name.
#[unsafe(no_mangle)]
pub extern "C" fn accirNamedAttributeGet(
    name: AccirIdentifier,
    attribute: AccirAttribute,
) -> AccirNamedAttribute {
    AccirNamedAttribute { name, attribute }
}

/// The attribute that MLIR spells as `text`, such as `[#acc.device_type<none>]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirAttributeParseGet(
    context: AccirContext,
    text: AccirStringRef,
) -> AccirAttribute {
    call(context, |call, ()| call.parse_attribute(unsafe { text.text() }?).map_err(Error::invalid))
}

/// The context that an attribute is in.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeGetContext(attribute: AccirAttribute) -> AccirContext {
    call(attribute, |_, _| Ok(()))
}

/// The type of a number or of dense elements, and otherwise `none`.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeGetType(attribute: AccirAttribute) -> AccirType {
    call(attribute, |call, attribute| Ok(call.attribute_type(attribute).unwrap_or(Type::NONE)))
}

/// `unit`.
#[unsafe(no_mangle)]
pub extern "C" fn accirUnitAttrGet(context: AccirContext) -> AccirAttribute {
    call(context, |_, ()| Ok(Attribute::UNIT))
}

/// `true` or `false`.
#[unsafe(no_mangle)]
pub extern "C" fn accirBoolAttrGet(context: AccirContext, value: bool) -> AccirAttribute {
    call(context, |call, ()| Ok(call.bool_attribute(value)))
}

/// An integer or an index. The value must fit the type, with or without a sign.
#[unsafe(no_mangle)]
pub extern "C" fn accirIntegerAttrGet(ty: AccirType, value: i64) -> AccirAttribute {
    call(ty, |call, ty| {
        let attribute = call.checked_integer_attribute(ty, value.into());
        attribute.ok_or_else(|| Error::invalid("the integer does not fit the type"))
    })
}

/// Whether an attribute is an integer, an index or a truth value.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeIsAInteger(attribute: AccirAttribute) -> bool {
    is(attribute, |kind| matches!(kind, AttributeKind::Integer(..)))
}

/// The value of an integer, with its sign. It must fit 64 bits.
#[unsafe(no_mangle)]
pub extern "C" fn accirIntegerAttrGetValueInt(attribute: AccirAttribute) -> i64 {
    read!(attribute, |_, &AttributeKind::Integer(_, value)| i64::try_from(value)
        .map_err(Error::invalid)?)
}

/// The number of a floating-point type that is nearest to `value`.
#[unsafe(no_mangle)]
pub extern "C" fn accirFloatAttrDoubleGet(
    context: AccirContext,
    ty: AccirType,
    value: f64,
) -> AccirAttribute {
    call(context, |call, ()| {
        let ty = call.get(ty)?;
        let attribute = call.rounded_float_attribute(ty, value);
        attribute.ok_or_else(|| Error::invalid("the type is not a floating-point type"))
    })
}

/// Whether an attribute is a floating-point number.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeIsAFloat(attribute: AccirAttribute) -> bool {
    is(attribute, |kind| matches!(kind, AttributeKind::Float(..)))
}

/// The `double` nearest to a floating-point number, or a NaN on failure.
#[unsafe(no_mangle)]
pub extern "C" fn accirFloatAttrGetValueDouble(attribute: AccirAttribute) -> f64 {
    call(attribute, |call, attribute| {
        call.float_value(attribute)
            .ok_or_else(|| Error::invalid("the attribute is of another kind"))
    })
}

/// A string of any bytes, which are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirStringAttrGet(
    context: AccirContext,
    value: AccirStringRef,
) -> AccirAttribute {
    call(context, |call, ()| Ok(call.string_attribute(unsafe { value.bytes() }?)))
}

/// Whether an attribute is a string.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeIsAString(attribute: AccirAttribute) -> bool {
    is(attribute, |kind| matches!(kind, AttributeKind::String(_)))
}

/// The bytes of a string.
#[unsafe(no_mangle)]
pub extern "C" fn accirStringAttrGetValue(attribute: AccirAttribute) -> AccirStringRef {
    read!(attribute, |ir, &AttributeKind::String(text)| AccirStringRef::from(ir.bytes(text)))
}

/// A reference to the symbol of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirFlatSymbolRefAttrGet(
    context: AccirContext,
    name: AccirStringRef,
) -> AccirAttribute {
    call(context, |call, ()| {
        let symbol = call.symbol(unsafe { name.bytes() }?);
        Ok(call.intern_attribute(AttributeKind::Symbol(symbol)))
    })
}

/// Whether an attribute is a reference to a symbol.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeIsAFlatSymbolRef(attribute: AccirAttribute) -> bool {
    is(attribute, |kind| matches!(kind, AttributeKind::Symbol(_)))
}

/// The name of the symbol that an attribute refers to.
#[unsafe(no_mangle)]
pub extern "C" fn accirFlatSymbolRefAttrGetValue(attribute: AccirAttribute) -> AccirStringRef {
    read!(attribute, |ir, &AttributeKind::Symbol(Symbol(name))| AccirStringRef::from(
        ir.bytes(name)
    ))
}

/// A type as an attribute.
#[unsafe(no_mangle)]
pub extern "C" fn accirTypeAttrGet(ty: AccirType) -> AccirAttribute {
    call(ty, |call, ty| Ok(call.intern_attribute(AttributeKind::Type(ty))))
}

/// Whether an attribute is a type.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeIsAType(attribute: AccirAttribute) -> bool {
    is(attribute, |kind| matches!(kind, AttributeKind::Type(_)))
}

/// The type that an attribute is.
#[unsafe(no_mangle)]
pub extern "C" fn accirTypeAttrGetValue(attribute: AccirAttribute) -> AccirType {
    read!(attribute, |_, &AttributeKind::Type(ty)| ty)
}

/// A list of attributes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirArrayAttrGet(
    context: AccirContext,
    num_elements: isize,
    elements: *const AccirAttribute,
) -> AccirAttribute {
    call(context, |call, ()| {
        let elements = unsafe { call.all(num_elements, elements) }?;
        Ok(call.intern_attribute(AttributeKind::Array(elements.into())))
    })
}

/// Whether an attribute is a list of attributes.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeIsAArray(attribute: AccirAttribute) -> bool {
    is(attribute, |kind| matches!(kind, AttributeKind::Array(_)))
}

/// The length of a list of attributes.
#[unsafe(no_mangle)]
pub extern "C" fn accirArrayAttrGetNumElements(attribute: AccirAttribute) -> isize {
    read!(attribute, |_, AttributeKind::Array(elements)| elements.len())
}

/// An element of a list of attributes.
#[unsafe(no_mangle)]
pub extern "C" fn accirArrayAttrGetElement(
    attribute: AccirAttribute,
    position: isize,
) -> AccirAttribute {
    read!(attribute, |_, AttributeKind::Array(elements)| *at(elements, position)?)
}

/// `array<i32: ...>`, as `operandSegmentSizes` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirDenseI32ArrayGet(
    context: AccirContext,
    size: isize,
    values: *const i32,
) -> AccirAttribute {
    call(context, |call, ()| {
        let values = unsafe { slice(size, values) }?.iter().copied().map(i64::from).collect();
        Ok(call.intern_attribute(AttributeKind::DenseArray(Type::I32, values)))
    })
}
