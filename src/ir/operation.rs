//! The parts of an operation, and changing its attributes and successors.

use smallvec::SmallVec;

use super::definition::{FIELD_ATTRIBUTES, UNREGISTERED};
use super::list::{Linked, Links};
use super::{
    Attribute, AttributeKind, Block, Context, Definition, Error, Location, Operation, Region,
    Result, Text, Traits, Type, Value,
};

/// The parts from which [`Context::create`] makes an operation.
#[derive(Clone, Debug)]
pub struct OperationState {
    pub(super) definition: &'static Definition,
    /// Where the operation came from.
    pub location: Location,
    /// The operands of all groups, in order.
    pub operands: SmallVec<[Value; 3]>,
    /// The type of each result.
    pub result_types: SmallVec<[Type; 4]>,
    /// The blocks to which control may pass.
    pub successors: SmallVec<[Block; 2]>,
    /// How many regions it has. They start empty.
    pub regions: usize,
    pub(super) attributes: AttributeList,
}

#[derive(Debug)]
pub(super) struct OperationData {
    pub(super) definition: &'static Definition,
    pub(super) location: Location,
    pub(super) parent: Option<Block>,
    pub(super) links: Links<Operation>,
    pub(super) operands: Vec<Value>,
    pub(super) results: Vec<Value>,
    pub(super) successors: Vec<Block>,
    pub(super) regions: Vec<Region>,
    pub(super) attributes: AttributeList,
}

impl OperationData {
    #[cold]
    pub(super) fn blank() -> Box<Self> {
        Box::new(Self {
            definition: &UNREGISTERED,
            location: Location::UNKNOWN,
            parent: None,
            links: Links::default(),
            operands: Vec::new(),
            results: Vec::new(),
            successors: Vec::new(),
            regions: Vec::new(),
            attributes: AttributeList::default(),
        })
    }

    #[inline]
    pub(super) fn may_define_symbol(&self) -> bool {
        self.definition.has(Traits::SYMBOL.and(Traits::UNREGISTERED))
    }

    /// Whether it has regions or successors.
    #[inline]
    pub(super) fn has_structure(&self) -> bool {
        self.regions.len() + self.successors.len() > 0
    }

    /// Makes what an erased operation has left a new one with no parts. Its lists keep their memory.
    #[inline]
    pub(super) fn renew(&mut self, definition: &'static Definition, location: Location) {
        (self.definition, self.location) = (definition, location);
        self.operands.clear();
        self.results.clear();
        self.attributes.entries.clear();
        self.attributes.fields = 0;
    }
}

impl Linked<Operation> for Box<OperationData> {
    fn links(&mut self) -> &mut Links<Operation> {
        &mut self.links
    }
}

/// Names an attribute of an operation: a declared one by its position, and any other by its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AttributeKey(pub(super) u32);

impl AttributeKey {
    pub(crate) const SEGMENTS: Self = Self(126);
    /// Holds the name of an unregistered operation, and is hidden from users.
    pub(super) const OPERATION_NAME: Self = Self(127);
    pub(super) const FIRST_TEXT: u32 = 128;
    const SEGMENTS_NAME: &[u8] = b"operandSegmentSizes";

    #[inline]
    pub(crate) fn declared(field: usize, slot: usize) -> Self {
        Self((field * FIELD_ATTRIBUTES + slot) as u32)
    }

    /// The key for `name`, if any operation could have an attribute of that name.
    pub(super) fn find(context: &Context, definition: &Definition, name: &[u8]) -> Option<Self> {
        if name == Self::SEGMENTS_NAME && definition.layout.segmented {
            return Some(Self::SEGMENTS);
        }
        let declared = definition.fields.iter().enumerate().find_map(|(index, field)| {
            let slot = field.attributes.iter().position(|known| known.as_bytes() == name)?;
            (!name.is_empty() && !definition.layout.omits(index))
                .then(|| Self::declared(index, slot))
        });
        declared.or_else(|| Some(Self(context.find_text(name)?.0 + Self::FIRST_TEXT)))
    }

    fn intern(context: &mut Context, definition: &Definition, name: &[u8]) -> Result<Self> {
        if name.is_empty() {
            return Err(Error::EmptyName);
        }
        let known = Self::find(context, definition, name);
        Ok(known.unwrap_or_else(|| Self(context.text(name).0 + Self::FIRST_TEXT)))
    }

    pub(super) fn name<'a>(self, context: &'a Context, definition: &Definition) -> &'a [u8] {
        match self.declared_name(definition) {
            Some(name) => name.as_bytes(),
            None if self.0 < Self::FIRST_TEXT => Self::SEGMENTS_NAME,
            None => context.bytes(Text(self.0 - Self::FIRST_TEXT)),
        }
    }

    pub(super) fn declared_name(self, definition: &Definition) -> Option<&'static str> {
        let position = self.0 as usize;
        Some(
            definition.fields.get(position / FIELD_ATTRIBUTES)?.attributes
                [position % FIELD_ATTRIBUTES],
        )
    }

    /// The bit of the key's field. Keys of no field share the last.
    #[inline]
    fn field_bit(self) -> u32 {
        1 << (self.0 / FIELD_ATTRIBUTES as u32).min(u32::BITS - 1)
    }

    /// Whether the generic form has the attribute among the properties.
    pub(super) fn is_property(self, definition: &Definition) -> bool {
        let field = definition.fields.get(self.0 as usize / FIELD_ATTRIBUTES);
        field.map_or(self == Self::SEGMENTS, |field| !field.discardable)
    }
}

/// An operation's attributes, in the order in which they were set.
#[derive(Clone, Debug, Default)]
pub(super) struct AttributeList {
    pub(super) entries: Vec<(AttributeKey, Attribute)>,
    /// A bit for each field that has any. Most fields are absent, and this saves searching for them.
    fields: u32,
}

impl AttributeList {
    #[inline]
    pub(super) fn has_field(&self, field: usize) -> bool {
        self.fields & AttributeKey::declared(field, 0).field_bit() != 0
    }

    /// Searches from the end, where the segment sizes are.
    #[inline]
    pub(super) fn get(&self, key: AttributeKey) -> Option<Attribute> {
        if self.fields & key.field_bit() == 0 {
            return None;
        }
        self.entries.iter().rfind(|entry| entry.0 == key).map(|entry| entry.1)
    }

    #[inline]
    pub(super) fn push(&mut self, key: AttributeKey, value: Attribute) {
        self.fields |= key.field_bit();
        self.entries.push((key, value));
    }

    /// Sets or removes an attribute, and gives the one that was there.
    fn replace(&mut self, key: AttributeKey, value: Option<Attribute>) -> Option<Attribute> {
        let Some(index) = self.entries.iter().position(|entry| entry.0 == key) else {
            self.push(key, value?);
            return None;
        };
        let old = match value {
            Some(value) => std::mem::replace(&mut self.entries[index].1, value),
            None => self.entries.remove(index).1,
        };
        self.fields = self.entries.iter().fold(0, |fields, entry| fields | entry.0.field_bit());
        Some(old)
    }
}

impl OperationState {
    /// An operation of a declared kind, with no parts yet but its regions.
    #[inline]
    pub fn new(definition: &'static Definition, location: Location) -> Self {
        Self {
            definition,
            location,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            successors: SmallVec::new(),
            regions: definition.regions,
            attributes: AttributeList::default(),
        }
    }

    /// An operation that no dialect declares. It prints in the generic form.
    pub fn unregistered(context: &mut Context, name: &str, location: Location) -> Self {
        let name = context.intern_attribute(AttributeKind::Opaque(name.to_owned().into()));
        let mut state = Self::new(&UNREGISTERED, location);
        state.attributes.push(AttributeKey::OPERATION_NAME, name);
        state
    }

    /// Sets an attribute by the name that MLIR has for it.
    pub fn set_attribute(
        &mut self,
        context: &mut Context,
        name: impl AsRef<[u8]>,
        value: Attribute,
    ) -> Result<()> {
        let key = AttributeKey::intern(context, self.definition, name.as_ref())?;
        self.attributes.replace(key, Some(value));
        Ok(())
    }
}

impl Context {
    /// Sets an attribute by the name that MLIR has for it.
    pub fn set_attribute(
        &mut self,
        operation: Operation,
        name: impl AsRef<[u8]>,
        value: Attribute,
    ) -> Result<()> {
        self.replace_attribute(operation, name.as_ref(), Some(value)).map(drop)
    }

    /// Removes an attribute, and gives it if it was there.
    pub fn remove_attribute(
        &mut self,
        operation: Operation,
        name: impl AsRef<[u8]>,
    ) -> Result<Option<Attribute>> {
        self.replace_attribute(operation, name.as_ref(), None)
    }

    fn replace_attribute(
        &mut self,
        operation: Operation,
        name: &[u8],
        value: Option<Attribute>,
    ) -> Result<Option<Attribute>> {
        let key = AttributeKey::intern(self, self.op(operation)?.definition(), name)?;
        self.unlist_symbol(operation);
        let old = self.operations[operation].attributes.replace(key, value);
        self.list_symbol(operation);
        Ok(old)
    }

    /// Changes where an operation is said to come from.
    pub fn set_location(&mut self, operation: Operation, location: Location) -> Result<()> {
        self.operations.get_mut(operation).ok_or(Error::StaleOperation)?.location = location;
        Ok(())
    }

    /// Redirects one of an operation's branches.
    pub fn set_successor(
        &mut self,
        operation: Operation,
        index: usize,
        block: Block,
    ) -> Result<()> {
        let old = *self.op(operation)?.successors().get(index).ok_or(Error::OutOfRange)?;
        self.blocks.get_mut(block).ok_or(Error::StaleBlock)?.references += 1;
        self.blocks.get_mut(old).into_iter().for_each(|block| block.references -= 1);
        self.operations[operation].successors[index] = block;
        Ok(())
    }
}
