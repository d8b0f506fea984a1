//! Expressions that reach objects or measure them: `&`, `*`, `[]`, `.`, `sizeof` and their like.

use smallvec::SmallVec;

use super::*;

impl Checker<'_> {
    pub fn address_of(&mut self, object: ExpressionId, span: Span) -> ExpressionId {
        let Expression { kind, ty, .. } = self.ast[object];
        let obstacle = match kind {
            _ if ty.is_error() => return object,
            ExpressionKind::Function(id) => {
                self.ast[id].is_address_taken = true;
                None
            }
            ExpressionKind::Deref(_) => None,
            ExpressionKind::Variable(id) if self.ast[id].is_register => {
                Some("a `register` variable")
            }
            _ if self.ast.bit_field(object).is_some() => Some("a bit-field"),
            _ => (!self.ast.is_lvalue(object)).then_some("something that is not an lvalue"),
        };
        if let Some(obstacle) = obstacle {
            return self.reject(
                &codes::NOT_AN_LVALUE,
                span,
                format!("cannot take the address of {obstacle}"),
            );
        }
        let pointer = self.ast.types.pointer_to(ty);
        self.node(ExpressionKind::AddressOf(object), pointer, span)
    }

    pub fn deref(&mut self, operand: ExpressionId, span: Span) -> ExpressionId {
        let pointer = self.value(operand);
        match self.ast.types.pointee(self.ty(pointer)) {
            Some(pointee) => self.node(ExpressionKind::Deref(pointer), pointee, span),
            None => self.reject_type(&codes::INVALID_OPERAND, pointer, "cannot dereference"),
        }
    }

    pub fn index(&mut self, left: ExpressionId, right: ExpressionId, span: Span) -> ExpressionId {
        let (left, right) = (self.value(left), self.value(right));
        let types = &self.ast.types;
        let is_swapped = types.integer(self.ty(left)).and(types.pointee(self.ty(right))).is_some();
        let (pointer, index) = if is_swapped { (right, left) } else { (left, right) };
        let Some(element) = types.pointee(self.ty(pointer)).filter(|&ty| !types.is_function(ty))
        else {
            return self.reject_type(&codes::INVALID_OPERAND, pointer, "cannot index");
        };
        if types.integer(self.ty(index)).is_none() {
            return self.reject_type(
                &codes::INVALID_OPERAND,
                index,
                "a subscript must be an integer, not",
            );
        }
        if !self.require_stride(pointer) {
            return self.poison(span);
        }
        let stays_int = self.ty(index) == Type::INT && !element.is_void();
        let index = if stays_int { index } else { self.convert(index, Type::LONG) };
        if element.is_void() {
            let offset = ExpressionKind::PointerOffset { pointer, index, subtract: false };
            let address = self.node(offset, self.ty(pointer), span);
            return self.deref(address, span);
        }
        self.node(ExpressionKind::Index { pointer, index }, element, span)
    }

    /// `base.name`, or `base->name`.
    pub fn member(
        &mut self,
        mut base: ExpressionId,
        is_arrow: bool,
        name: Symbol,
        name_span: Span,
    ) -> ExpressionId {
        let span = self.span(base).to(name_span);
        if is_arrow {
            let pointer = self.value(base);
            if self.ast.types.pointee(self.ty(pointer)).is_none() {
                return self.reject_type(
                    &codes::INVALID_OPERAND,
                    pointer,
                    "`->` needs a pointer, not",
                );
            }
            base = self.deref(pointer, self.span(pointer));
        }
        let Some(path) = self.find_member(self.ty(base), name, name_span) else {
            return self.poison(span);
        };
        let is_object = self.ast.is_lvalue(base);
        for field in path {
            let ty = self.ast.types[field].ty.with(self.ty(base).qualifiers());
            let ty = if is_object { ty } else { self.ast.types.value_type(ty) };
            base = self.node(ExpressionKind::Member { base, field, path: None }, ty, span);
            self.ast.note_member(base);
        }
        base
    }

    /// The fields that lead to the member `name` of `ty`.
    pub(super) fn find_member(
        &mut self,
        ty: Type,
        name: Symbol,
        span: Span,
    ) -> Option<SmallVec<[FieldId; 4]>> {
        let types = &self.ast.types;
        let record = types.record(ty);
        let path: SmallVec<_> =
            record.into_iter().flat_map(|record| types.path_to(record, name)).collect();
        if !path.is_empty() {
            return Some(path);
        }
        let message =
            format!("`{}` has no member `{}`", self.show(ty.unqualified()), self.text(name));
        let fault = codes::UNKNOWN_MEMBER.at(span, message);
        let fault = match record {
            _ if ty.is_error() => return None,
            Some(_) if !types.is_complete(ty) => codes::INCOMPLETE_TYPE
                .at(span, format!("`{}` is incomplete, so it has no members", self.show(ty))),
            Some(record) => self.suggest(
                fault,
                name,
                types.named_fields(record).iter().map(|&id| types[id].name),
            ),
            None if types.pointee(ty).is_some_and(|pointee| types.record(pointee).is_some()) => {
                fault.note("a pointer takes `->`")
            }
            None => fault,
        };
        self.report(fault);
        None
    }

    /// `__real__ base` or `__imag__ base`.
    pub fn complex_part(
        &mut self,
        base: ExpressionId,
        imaginary: bool,
        span: Span,
    ) -> ExpressionId {
        let ty = self.ty(base);
        match self.ast.types.kind(ty) {
            TypeKind::Complex(part) => self.node(
                ExpressionKind::ComplexPart { base, imaginary },
                part.with(ty.qualifiers()),
                span,
            ),
            TypeKind::Integer(_) | TypeKind::Float(_) if imaginary => {
                let zero = self.integer(0, Type::INT, span);
                let zero = self.convert(zero, self.ast.types.value_type(ty));
                self.after_effects(&[base], zero)
            }
            TypeKind::Integer(_) | TypeKind::Float(_) => base,
            _ => self.reject_type(&codes::INVALID_OPERAND, base, "cannot take a complex part of"),
        }
    }

    /// The complex number with these parts, which have one real floating type.
    pub fn complex(
        &mut self,
        real: ExpressionId,
        imaginary: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        let ty = self.ast.types.complex_of(self.ty(real));
        self.node(ExpressionKind::Complex { real, imaginary }, ty, span)
    }

    /// `result`, after the side effects of the expressions `dropped`.
    pub(super) fn after_effects(
        &mut self,
        dropped: &[ExpressionId],
        mut result: ExpressionId,
    ) -> ExpressionId {
        for &expression in dropped.iter().rev() {
            if self.ast.has_side_effects(expression) {
                result = self.comma(expression, result);
            }
        }
        result
    }

    /// The type of the operand of `sizeof` or `typeof`. If the type's extents depend on evaluating
    /// the operand, that becomes pending.
    pub fn operand_type(&mut self, operand: ExpressionId, is_size: bool) -> Type {
        let Expression { ty, span, .. } = self.ast[operand];
        if self.ast.bit_field(operand).is_some() {
            self.fault(&codes::INVALID_OPERAND, span, "a bit-field has no size or type of its own");
        }
        let types = &self.ast.types;
        let is_evaluated =
            if is_size { types.has_variable_size(ty) } else { types.is_variably_modified(ty) };
        if is_evaluated && self.ast.has_side_effects(operand) {
            let value = self.value(operand);
            self.temporary(value);
        }
        ty
    }

    /// `sizeof (ty)`: a constant, times any run-time extents.
    pub fn size_of(&mut self, mut ty: Type, span: Span) -> ExpressionId {
        let is_sizeless = ty.is_void() || self.ast.types.is_function(ty);
        if ty.is_error()
            || !is_sizeless && !self.require_complete(ty, span, "the operand of `sizeof`")
        {
            return self.poison(span);
        }
        let mut factors = SmallVec::<[ExpressionId; 4]>::new();
        while let (true, TypeKind::Array { element, length }) =
            (self.ast.types.has_variable_size(ty), self.ast.types.kind(ty))
        {
            match length {
                Length::Fixed(length) => factors.push(self.integer(length, Type::SIZE, span)),
                Length::Variable(extent) => factors.push(self.variable(extent, span)),
                Length::Unknown => {}
            }
            ty = element;
        }
        let size = self.integer(self.ast.types.size(ty).unwrap_or(1), Type::SIZE, span);
        factors
            .into_iter()
            .fold(size, |size, factor| self.binary(BinaryOperator::Multiply, size, factor))
    }

    /// The alignment of the object that `operand` designates, or else of its type.
    pub fn alignment_of(&self, operand: ExpressionId) -> u64 {
        match self.ast[operand].kind {
            ExpressionKind::Variable(id) => self.ast.alignment_of(id),
            ExpressionKind::Member { field, .. } => self.ast.types[field].alignment.into(),
            _ => self.ast.types.alignment(self.ty(operand)),
        }
    }

    /// An object of type `ty` at address zero, which is where `offsetof` starts.
    pub fn object_at_zero(&mut self, ty: Type, span: Span) -> ExpressionId {
        let (zero, pointer) = (self.integer(0, Type::SIZE, span), self.ast.types.pointer_to(ty));
        let null = self.convert(zero, pointer);
        self.deref(null, span)
    }

    /// The offset of `member`, which is a part of an object at address zero.
    pub fn offset_of(&mut self, member: ExpressionId, span: Span) -> ExpressionId {
        let address = self.address_of(member, span);
        let offset = self.convert(address, Type::SIZE);
        self.ast
            .evaluate_integer(offset)
            .map_or(offset, |offset| self.integer(offset as u64, Type::SIZE, span))
    }

    /// The association that `control` selects; that of `default` has no type.
    pub fn generic_selection(
        &mut self,
        control: ExpressionId,
        associations: &[(Option<Type>, ExpressionId)],
    ) -> ExpressionId {
        let control = self.value(control);
        let (ty, types) = (self.ty(control), &self.ast.types);
        let mut matching = associations
            .iter()
            .filter(|one| one.0.is_some_and(|case| types.are_compatible(case, ty)));
        let mut defaults = associations.iter().filter(|one| one.0.is_none());
        let chosen = matching.next().or(defaults.next());
        let complaint = match chosen {
            Some(&(_, chosen))
                if !ty.is_error() && matching.next().or(defaults.next()).is_none() =>
            {
                return chosen;
            }
            Some(_) => "more than one association of `_Generic` matches",
            None => "no association of `_Generic` matches",
        };
        self.reject_type(&codes::GENERIC_SELECTION, control, complaint)
    }
}
