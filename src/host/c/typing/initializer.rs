//! Initializers: which subobject each value goes to.

use smallvec::SmallVec;

use super::piece::{Piece, Slot};
use super::*;

/// How many parts range designators may bring one initializer to.
const MOST_REPEATED_PARTS: u64 = 1 << 22;

/// An initializer in progress.
pub struct Filler {
    variable: VariableId,
    /// The aggregates around the next subobject, outermost first.
    levels: SmallVec<[Level; 4]>,
    pieces: Vec<Piece>,
    /// The bit after the last one that any piece covers.
    end: u64,
    is_ordered: bool,
    /// How many elements of the whole object, if that is an array, have been reached.
    length: u64,
    /// The member last initialized of each union, by offset and type.
    active_members: FxHashMap<(u64, RecordId), u64>,
    has_complained: bool,
}

struct Level {
    slot: Slot,
    /// The element or field that comes next.
    position: u64,
    is_braced: bool,
    /// Whether a member of a union has been selected here.
    is_union: bool,
}

/// What a range designator asks for, once the value of its last element is known.
pub struct Repetition {
    copies: u64,
    stride: u64,
    span: Span,
}

/// Where excess and faulty initializers go.
const NOWHERE: Slot = Slot { ty: Type::ERROR, offset: 0, bit_field: None };

impl Filler {
    pub fn new(variable: VariableId) -> Filler {
        Filler {
            variable,
            levels: Default::default(),
            pieces: Default::default(),
            end: 0,
            is_ordered: true,
            length: 0,
            active_members: Default::default(),
            has_complained: false,
        }
    }

    /// Goes back to the innermost braces, where designators start.
    pub fn start_designation(&mut self) -> usize {
        while self.levels.last().is_some_and(|level| !level.is_braced) {
            self.levels.pop();
        }
        self.pieces.len()
    }

    pub fn close_brace(&mut self) {
        self.start_designation();
        self.levels.pop();
        self.advance();
    }

    fn seek(&mut self, position: u64) {
        if let Some(level) = self.levels.last_mut() {
            level.position = position;
        }
    }

    /// Moves past the subobject that has just been initialized. A union has room for only one.
    fn advance(&mut self) {
        if let Some(level) = self.levels.last_mut() {
            level.position =
                if level.is_union { u64::MAX } else { level.position.saturating_add(1) };
        }
    }

    fn enter(&mut self, slot: Slot, is_braced: bool) {
        self.levels.push(Level { slot, position: 0, is_braced, is_union: false });
    }

    fn push(&mut self, piece: Piece) {
        let overrides = piece.bits.start < self.end;
        if !piece.bits.is_empty() && (overrides || piece.part.is_some()) {
            self.is_ordered &= !overrides;
            self.end = self.end.max(piece.bits.end);
            self.pieces.push(piece);
        }
    }

    /// Sends the value after a faulty designator nowhere.
    fn derail(&mut self) {
        self.enter(NOWHERE, false);
    }
}

impl Checker<'_> {
    /// Initializes `variable` from an expression with no braces around it.
    pub fn initialize(&mut self, variable: VariableId, expression: ExpressionId) {
        let Variable { ty, storage, .. } = self.ast[variable];
        let is_scalar = self.ast.types.is_scalar(ty);
        if is_scalar || !storage.is_static() && self.ast.types.record(ty).is_some() {
            let value = self.assigned(expression, ty);
            return self.set_value(variable, value);
        }
        let mut filler = Filler::new(variable);
        let slot = self.whole(variable);
        if self.ast.types.is_array(slot.ty) && !self.is_string_for(expression, slot.ty) {
            let complaint = format!(
                "an array of type `{}` needs braces, and cannot be initialized from",
                self.show(ty)
            );
            self.reject_type(&codes::INVALID_INITIALIZER, expression, &complaint);
        } else {
            self.place(&mut filler, slot, expression);
        }
        self.finish_initializer(filler);
    }

    fn set_value(&mut self, id: VariableId, value: ExpressionId) {
        let Variable { ty, storage, .. } = self.ast[id];
        self.ast[id].initializer = Some(Initializer::Value(value));
        let is_fixed =
            ty.is_const() && !ty.is_volatile() || self.ast[id].is_hidden && storage.is_static();
        if is_fixed || storage.is_static() {
            match self.ast.evaluate(value) {
                Some(constant) if is_fixed => drop(self.ast.constants.insert(id, constant)),
                None if storage.is_static() => {
                    self.report_not_constant(value, "the initializer of a static object")
                }
                _ => {}
            }
        }
    }

    fn whole(&mut self, variable: VariableId) -> Slot {
        let Variable { ty, span, .. } = self.ast[variable];
        if self.ast.types.has_variable_size(ty) {
            self.fault(
                &codes::INVALID_INITIALIZER,
                span,
                "a variable-length array cannot have an initializer",
            );
            return NOWHERE;
        }
        if !self.ast.types.is_array(ty) && !self.require_complete(ty, span, "this object") {
            self.ast[variable].ty = Type::ERROR;
        }
        Slot { ty: self.ast[variable].ty, ..NOWHERE }
    }

    pub fn open_brace(&mut self, filler: &mut Filler, span: Span) {
        let slot = if filler.levels.is_empty() {
            self.whole(filler.variable)
        } else {
            self.next_slot(filler, span)
        };
        filler.push(Piece { bits: self.bits(slot), part: None });
        filler.enter(slot, true);
    }

    /// `.name`, which if it is not the first designator selects from what the last one selected.
    pub fn designate_member(
        &mut self,
        filler: &mut Filler,
        is_first: bool,
        name: Symbol,
        span: Span,
    ) {
        let ty = self.designated(filler, is_first, span);
        let Some(path) = self.find_member(ty, name, span) else { return filler.derail() };
        for (depth, field) in path.into_iter().enumerate() {
            let ty = self.designated(filler, depth == 0, span);
            let first =
                self.ast.types.record(ty).and_then(|record| self.ast.types.fields(record).next());
            filler.seek(first.map_or(0, |first| (field.index() - first.index()) as u64));
        }
    }

    /// `[low]` or `[low ... high]`.
    pub fn designate_element(
        &mut self,
        filler: &mut Filler,
        is_first: bool,
        (low, high): (ExpressionId, Option<ExpressionId>),
        span: Span,
    ) -> Option<Repetition> {
        let ty = self.designated(filler, is_first, span);
        let mut index = |bound| self.constant(bound, "the index in a designator");
        let low = index(low);
        let complaint = match (low.zip(high.map_or(low, index)), self.ast.types.kind(ty)) {
            (None, _) | (_, TypeKind::Error) => None,
            (Some((low, high)), TypeKind::Array { element, length }) => {
                let stride = self.ast.types.size(element).unwrap_or(0);
                if 0 <= low && low <= high && high < capacity(length, stride).into() {
                    let array = filler.levels.last().map_or(0, |level| level.slot.offset);
                    if low < high && array + low as u64 * stride < filler.end.div_ceil(8) {
                        // What the last element clears must be on record, to be repeated.
                        filler.end = u64::MAX;
                    }
                    filler.seek(high as u64);
                    return (low < high).then_some(Repetition {
                        copies: (high - low) as u64,
                        stride,
                        span,
                    });
                }
                Some(format!("this designator selects no element of `{}`", self.show(ty)))
            }
            _ => Some(format!("`{}` is not an array, so it has no elements", self.show(ty))),
        };
        complaint
            .into_iter()
            .for_each(|complaint| self.fault(&codes::INVALID_INITIALIZER, span, complaint));
        filler.derail();
        None
    }

    /// The type that a designator selects from.
    fn designated(&mut self, filler: &mut Filler, is_first: bool, span: Span) -> Type {
        if !is_first {
            let slot = self.next_slot(filler, span);
            filler.enter(slot, false);
        }
        filler.levels.last().map_or(Type::ERROR, |level| level.slot.ty)
    }

    /// Gives the pieces from `mark` on to the other elements of a range too.
    pub fn repeat(
        &mut self,
        filler: &mut Filler,
        mark: usize,
        Repetition { copies, stride, span }: Repetition,
    ) {
        let pieces = filler.pieces.split_off(mark);
        if pieces
            .iter()
            .filter_map(|piece| piece.part)
            .any(|part| self.ast.has_side_effects(part.value))
        {
            return self.fault(
                &codes::UNSUPPORTED,
                span,
                "the value for a range must have no side effects",
            );
        }
        if (pieces.len() as u64).saturating_mul(copies)
            > MOST_REPEATED_PARTS.saturating_sub(mark as u64)
        {
            return self.fault(
                &codes::LIMIT,
                span,
                format!("ranges initialize more than {MOST_REPEATED_PARTS} values"),
            );
        }
        if filler.is_ordered {
            filler.end = filler.pieces.last().map_or(0, |piece| piece.bits.end);
        }
        for back in (0..=copies).rev().map(|copy| copy * stride).take_while(|_| !pieces.is_empty())
        {
            for Piece { bits, part } in &pieces {
                let part =
                    part.map(|part| Part { offset: part.offset.saturating_sub(back), ..part });
                filler.push(Piece {
                    bits: bits.start.saturating_sub(back * 8)..bits.end.saturating_sub(back * 8),
                    part,
                });
            }
        }
    }

    /// Gives `expression` to the next subobject, entering aggregates whose braces are left out.
    pub fn fill(&mut self, filler: &mut Filler, expression: ExpressionId) {
        let Expression { ty, span, .. } = self.ast[expression];
        if let Some(&Level { slot, position: 0, is_braced: true, .. }) = filler.levels.last()
            && self.is_string_for(expression, slot.ty)
        {
            self.place(filler, slot, expression);
            return filler.seek(u64::MAX);
        }
        loop {
            let slot = self.next_slot(filler, span);
            let types = &self.ast.types;
            let is_aggregate = types.is_array(slot.ty) || types.record(slot.ty).is_some();
            let is_whole = !types.is_array(slot.ty) && types.are_alike(slot.ty, ty);
            if !is_aggregate || is_whole || self.is_string_for(expression, slot.ty) {
                self.place(filler, slot, expression);
                break;
            }
            filler.enter(slot, false);
            if filler.levels.last_mut().and_then(|level| self.slot_at(level)).is_none() {
                filler.levels.pop();
                self.report_excess(filler, slot.ty, span);
                break;
            }
        }
        filler.advance();
    }

    /// The subobject that comes next, after leaving any full aggregates that have no braces.
    fn next_slot(&mut self, filler: &mut Filler, span: Span) -> Slot {
        loop {
            let depth = filler.levels.len();
            let Some(level) = filler.levels.last_mut() else { return NOWHERE };
            let slot = self.slot_at(level);
            let Level { slot: outer, position, is_braced, .. } = *level;
            let Some(slot) = slot else {
                if is_braced {
                    self.report_excess(filler, outer.ty, span);
                    return NOWHERE;
                }
                filler.levels.pop();
                filler.advance();
                continue;
            };
            let types = &self.ast.types;
            if depth == 1 {
                filler.length = filler.length.max(position.saturating_add(1));
            }
            if let Some(union) = types.record(outer.ty).filter(|&record| types[record].is_union)
                && filler
                    .active_members
                    .insert((outer.offset, union), position)
                    .is_some_and(|last| last != position)
            {
                filler.push(Piece { bits: self.bits(outer), part: None });
            }
            if !types.is_complete(slot.ty)
                && (depth > 1 || !self.ast[filler.variable].storage.is_static())
            {
                let message =
                    "a flexible array member can be initialized only directly in a static struct";
                self.fault(&codes::INVALID_INITIALIZER, span, message);
                return NOWHERE;
            }
            return slot;
        }
    }

    /// The subobject at the position of `level`, which is moved past any unnamed bit-fields.
    fn slot_at(&self, level: &mut Level) -> Option<Slot> {
        let (types, Slot { ty, offset, .. }) = (&self.ast.types, level.slot);
        match types.kind(ty) {
            TypeKind::Array { element, length } => {
                let stride = types.size(element)?;
                let offset = (level.position < capacity(length, stride))
                    .then(|| offset + level.position * stride)?;
                Some(Slot { ty: element, offset, bit_field: None })
                    .filter(|_| offset < LARGEST_OBJECT)
            }
            TypeKind::Record(record) => {
                let rest =
                    types[types[record].fields].get(usize::try_from(level.position).ok()?..)?;
                let padding = rest.iter().position(|field| !field.is_padding())?;
                level.position += padding as u64;
                level.is_union = types[record].is_union;
                let Field { ty, offset: within, bit_field, .. } = rest[padding];
                Some(Slot { ty, offset: offset + within, bit_field })
            }
            TypeKind::Error => Some(NOWHERE),
            _ => (level.position == 0).then_some(level.slot),
        }
    }

    fn report_excess(&mut self, filler: &mut Filler, ty: Type, span: Span) {
        if !std::mem::replace(&mut filler.has_complained, true) {
            self.fault(
                &codes::EXCESS_INITIALIZER,
                span,
                format!("too many initializers for `{}`", self.show(ty)),
            );
        }
    }

    fn is_string_for(&self, expression: ExpressionId, array: Type) -> bool {
        let types = &self.ast.types;
        let width = |array| {
            Some(
                types
                    .integer(types.element(array)?)
                    .filter(|element| element.rank != Rank::Bool)?
                    .size(),
            )
        };
        matches!(self.ast[expression].kind, ExpressionKind::String(_))
            && width(array) == width(self.ty(expression))
    }

    fn place(&mut self, filler: &mut Filler, mut slot: Slot, expression: ExpressionId) {
        let value = match self.ast.types.kind(slot.ty) {
            TypeKind::Error => return,
            TypeKind::Array { element, length } => {
                filler.push(Piece { bits: self.bits(slot), part: None });
                let size = |ty| self.ast.types.size(ty).unwrap_or(1);
                let (given, room) =
                    (size(self.ty(expression)) / size(element), capacity(length, size(element)));
                if given - 1 > room {
                    self.report_excess(filler, slot.ty, self.span(expression));
                }
                if slot.ty == self.ast[filler.variable].ty {
                    filler.length = given;
                }
                slot.ty = self.sized_array(
                    element,
                    Length::Fixed(given.min(room)),
                    self.span(expression),
                );
                expression
            }
            _ => self.assigned(expression, slot.ty),
        };
        match self.copied_parts(value).filter(|_| self.ast[filler.variable].storage.is_static()) {
            Some(parts) => {
                filler.push(Piece { bits: self.bits(slot), part: None });
                for &Part { offset, bit_field, ty, value } in &self.ast[parts] {
                    filler.push(
                        self.piece(Slot { ty, offset: slot.offset + offset, bit_field }, value),
                    );
                }
            }
            None => filler.push(self.piece(slot, value)),
        }
    }

    /// The parts of a compound literal or a `const` record, which gcc lets a static object copy.
    fn copied_parts(&self, value: ExpressionId) -> Option<List<Part>> {
        let ExpressionKind::Load(object) = self.ast[value].kind else { return None };
        let source = match self.ast[object].kind {
            ExpressionKind::CompoundLiteral(id) => id,
            ExpressionKind::Variable(id) if self.ast[id].ty.is_const() => id,
            _ => return None,
        };
        if let Some(Initializer::Parts(parts)) = self.ast[source].initializer {
            Some(parts)
        } else {
            None
        }
    }

    pub fn finish_initializer(&mut self, filler: Filler) {
        let Filler { variable, pieces, is_ordered, length, .. } = filler;
        let Variable { ty, span, storage, .. } = self.ast[variable];
        if let TypeKind::Array { element, length: Length::Unknown } = self.ast.types.kind(ty) {
            self.ast[variable].ty = self.sized_array(element, Length::Fixed(length), span);
        }
        let pieces = if is_ordered { pieces } else { self.surviving(pieces) };
        let mut parts = pieces.into_iter().filter_map(|piece| piece.part);
        if self.ast.types.is_scalar(ty) {
            let value =
                parts.next().map_or_else(|| self.integer(0, Type::INT, span), |part| part.value);
            return self.initialize(variable, value);
        }
        let parts = self.ast.list(parts);
        self.ast[variable].initializer = Some(Initializer::Parts(parts));
        let varies = |part: &&Part| {
            !self.ast.types.is_array(part.ty) && self.ast.evaluate(part.value).is_none()
        };
        if storage.is_static()
            && let Some(part) = self.ast[parts].iter().find(varies)
        {
            self.report_not_constant(part.value, "the initializer of a static object");
        }
    }
}

/// How many elements of `stride` bytes an array can hold.
fn capacity(length: Length, stride: u64) -> u64 {
    if let Length::Fixed(length) = length { length } else { LARGEST_OBJECT / stride.max(1) }
}
