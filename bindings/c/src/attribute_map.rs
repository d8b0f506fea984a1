//! The attributes of an operation: all alike, or the inherent and the discardable ones apart.

use accir::ir::{Attribute, Op};

use crate::Error;
use crate::attributes::AccirNamedAttribute;
use crate::call::{at, call};
use crate::handles::*;
use crate::support::{AccirLogicalResult, AccirStringRef};

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Any,
    Inherent,
    Discardable,
}

impl Sort {
    fn has(self, op: Op<'_>, name: &[u8]) -> bool {
        self == Self::Any || op.is_inherent(name) == (self == Self::Inherent)
    }

    fn all(self, op: Op<'_>) -> impl Iterator<Item = (&[u8], Attribute)> {
        op.attributes().filter(move |(name, _)| self.has(op, name))
    }

    fn count(self, op: AccirOperation) -> isize {
        call(op, |call, op| Ok(self.all(call.op(op)?).count()))
    }

    fn nth(self, op: AccirOperation, position: isize) -> AccirNamedAttribute {
        call(op, |call, op| {
            let (name, value) = at(self.all(call.op(op)?), position)?;
            let name = name.to_vec();
            Ok((call.text(name), value))
        })
    }

    unsafe fn get(self, op: AccirOperation, name: AccirStringRef) -> AccirAttribute {
        call(op, |call, op| {
            let op = call.op(op)?;
            let name = unsafe { name.bytes() }?;
            Ok(op.attribute(name).filter(|_| self.has(op, name)))
        })
    }

    unsafe fn set(
        self,
        op: AccirOperation,
        name: AccirStringRef,
        attribute: AccirAttribute,
    ) -> AccirLogicalResult {
        call(op, |call, op| {
            let name = unsafe { name.bytes() }?;
            let attribute = call.get(attribute)?;
            match (self.has(call.op(op)?, name), self) {
                (true, _) => Ok(call.set_attribute(op, name, attribute)?),
                (false, Self::Inherent) => Err(Error::invalid("the attribute is discardable")),
                (false, _) => Err(Error::invalid("the attribute is inherent")),
            }
        })
    }

    unsafe fn remove(self, op: AccirOperation, name: AccirStringRef) -> bool {
        call(op, |call, op| {
            let name = unsafe { name.bytes() }?;
            Ok(self.has(call.op(op)?, name) && call.remove_attribute(op, name)?.is_some())
        })
    }
}

/// How many attributes an operation has, inherent and discardable.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetNumAttributes(op: AccirOperation) -> isize {
    Sort::Any.count(op)
}

/// One of an operation's attributes. They are in the order in which they were set.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetAttribute(
    op: AccirOperation,
    position: isize,
) -> AccirNamedAttribute {
    Sort::Any.nth(op, position)
}

/// An operation's attribute of this name, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationGetAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
) -> AccirAttribute {
    unsafe { Sort::Any.get(op, name) }
}

/// Adds or replaces an attribute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationSetAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
    attribute: AccirAttribute,
) -> AccirLogicalResult {
    unsafe { Sort::Any.set(op, name, attribute) }
}

/// Removes an attribute, and tells whether it was there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationRemoveAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
) -> bool {
    unsafe { Sort::Any.remove(op, name) }
}

/// How many discardable attributes an operation has.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetNumDiscardableAttributes(op: AccirOperation) -> isize {
    Sort::Discardable.count(op)
}

/// One of an operation's discardable attributes. They are in the order in which they were set.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetDiscardableAttribute(
    op: AccirOperation,
    position: isize,
) -> AccirNamedAttribute {
    Sort::Discardable.nth(op, position)
}

/// An operation's discardable attribute of this name, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationGetDiscardableAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
) -> AccirAttribute {
    unsafe { Sort::Discardable.get(op, name) }
}

/// Adds or replaces a discardable attribute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationSetDiscardableAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
    attribute: AccirAttribute,
) -> AccirLogicalResult {
    unsafe { Sort::Discardable.set(op, name, attribute) }
}

/// Removes a discardable attribute, and tells whether it was there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationRemoveDiscardableAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
) -> bool {
    unsafe { Sort::Discardable.remove(op, name) }
}

/// Whether an operation declares an inherent attribute of this name, set or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationHasInherentAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
) -> bool {
    call(op, |call, op| Ok(call.op(op)?.is_inherent(unsafe { name.bytes() }?)))
}

/// An operation's inherent attribute of this name, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationGetInherentAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
) -> AccirAttribute {
    unsafe { Sort::Inherent.get(op, name) }
}

/// Adds or replaces an inherent attribute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationSetInherentAttributeByName(
    op: AccirOperation,
    name: AccirStringRef,
    attribute: AccirAttribute,
) -> AccirLogicalResult {
    unsafe { Sort::Inherent.set(op, name, attribute) }
}
