//! Automatic variables: their storage and their first values.

use super::*;

/// From this many constant parts on, an initializer is copied from a constant global.
const FEWEST_COPIED_PARTS: usize = 16;
/// Unless the object has more bytes than this for each part, and so is mostly zeros.
const MOST_BYTES_PER_PART: u64 = 64;

impl Lowering<'_> {
    /// Brings a variable into scope. One with static storage is emitted when it is used.
    pub(super) fn declare(&mut self, id: VariableId) {
        let Variable { storage, initializer, cleanup, .. } = self.ast[id];
        if storage.is_static() {
            return;
        }
        let place = self.allocate(id);
        match initializer {
            Some(Initializer::Value(value)) => {
                let value = self.value(value);
                self.store(place, value);
            }
            Some(Initializer::Parts(parts)) => self.initialize(place, parts),
            None => {}
        }
        cleanup.into_iter().for_each(|call| self.defer(Cleanup::Call(call)));
    }

    pub(super) fn declare_all(&mut self, variables: List<VariableId>) {
        let ast = self.ast;
        ast[variables].iter().for_each(|&id| self.declare(id));
    }

    /// A declaration that control only jumps past still gives its variable storage.
    pub(super) fn declare_unreached(&mut self, id: VariableId) {
        let Variable { storage, ty, .. } = self.ast[id];
        if self.ast.types.has_variable_size(ty) {
            self.code.resume();
            self.declare(id);
        } else if !storage.is_static() {
            self.allocate(id);
            self.ast[id].cleanup.into_iter().for_each(|call| self.defer(Cleanup::Call(call)));
        }
    }

    /// Gives an automatic variable new storage, which is not yet shared and so is not atomic.
    pub(super) fn allocate(&mut self, id: VariableId) -> Place {
        prefetch_beyond(&self.ast[id]);
        let (ty, alignment) = (self.ast[id].ty, self.ast.alignment_of(id));
        let (element, count) = self.fixed_elements(ty);
        let element = self.ir_type(element);
        let address = match count {
            Some(count) => {
                let saved = llvm::StackSave::default().value(&mut self.code);
                self.defer(Cleanup::RestoreStack(saved));
                self.code.allocate(element, count, alignment)
            }
            None => self.code.slot(element, alignment),
        };
        self.locals[id.index()] = Some(address);
        let ty = if ty.is_atomic() { ty.unqualified() } else { ty };
        Place { address, ty, alignment, bit_field: None }
    }

    /// The address of an automatic variable or a parameter.
    pub(super) fn local_address(&mut self, id: VariableId) -> Value {
        self.locals[id.index()].unwrap_or_else(|| self.allocate(id).address)
    }

    fn initialize(&mut self, whole: Place, list: List<Part>) {
        let (parts, size) = (&self.ast[list], self.size(whole.ty));
        let (bytes, is_volatile) = (self.fixed_size(whole.ty), whole.ty.is_volatile());
        if parts.len() >= FEWEST_COPIED_PARTS
            && bytes / MOST_BYTES_PER_PART <= parts.len() as u64
            && parts.iter().all(|part| self.is_constant_part(part))
        {
            let image = self.constant_image(whole.ty, list);
            return self.code.copy_bytes(whole.address, image, size, is_volatile);
        }
        let is_zeroed = parts.iter().map(|part| self.bytes_set(part)).sum::<u64>() != bytes;
        if is_zeroed {
            self.code.zero_bytes(whole.address, size, is_volatile);
        }
        for part in parts {
            if !(is_zeroed && self.ast[part.value].kind == ExpressionKind::Integer(Bits(0))) {
                self.initialize_part(whole, part);
            }
        }
    }

    /// How many whole bytes a part gives a value.
    fn bytes_set(&self, part: &Part) -> u64 {
        match self.string_part(part) {
            Some(bytes) => bytes.len() as u64,
            None if part.bit_field.is_some() => 0,
            None => self.fixed_size(part.ty),
        }
    }

    fn initialize_part(&mut self, whole: Place, part: &Part) {
        if let Some(bytes) = self.string_part(part) {
            let (source, size) =
                (self.place(part.value).address, self.code.index(bytes.len() as u64));
            let target = self.code.byte_address(whole.address, part.offset as i64);
            return self.code.copy_bytes(target, source, size, whole.ty.is_volatile());
        }
        let value = self.value(part.value);
        let place = self.part(whole, part.offset, part.ty.unqualified(), part.bit_field);
        self.store(place, value);
    }
}
