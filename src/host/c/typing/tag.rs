//! Structs, unions and enums.

use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TagKind {
    Struct,
    Union,
    Enum,
}

/// The constants of an enum that is being defined.
#[derive(Default)]
pub struct Enumeration {
    next: i128,
    least: i128,
    greatest: i128,
    /// The constants that `int` cannot hold, which in the end take the enum's type.
    large: Vec<ExpressionId>,
}

impl Checker<'_> {
    /// The type that `tag` names. If `declares`, only the current scope is searched.
    pub fn tagged_type(
        &mut self,
        kind: TagKind,
        tag: Symbol,
        span: Span,
        declares: bool,
        defines: bool,
    ) -> Type {
        let known =
            self.tags.get(tag).filter(|known| !declares || known.scope == self.scope).copied();
        match known.map(|known| (known.meaning, known.span)) {
            Some(((other, _), earlier)) if other != kind => {
                self.conflict(tag, span, earlier, "is another kind of tag")
            }
            Some(((_, ty), earlier)) if defines && self.ast.types.is_complete(ty) => {
                self.conflict(tag, span, earlier, "is already defined");
            }
            Some(((_, ty), _)) => return ty,
            None => {}
        }
        if known.is_some() && !defines {
            return Type::ERROR;
        }
        let ty = match kind {
            TagKind::Enum => self.ast.types.declare_enum(tag),
            _ => self.ast.types.declare_record(tag, kind == TagKind::Union),
        };
        if tag != Symbol::EMPTY {
            self.tags.bind(tag, (kind, ty), self.scope, span);
        }
        ty
    }

    pub fn declare_member(
        &mut self,
        declaration: &Declaration,
        width: Option<ExpressionId>,
    ) -> Member {
        let Declaration { name, span, mut ty, ref attributes, .. } = *declaration;
        let types = &self.ast.types;
        if types.is_function(ty) {
            ty = self.invalid_type(span, "a member cannot be a function");
        } else if types.is_variably_modified(ty) {
            self.fault(&codes::UNSUPPORTED, span, "a member cannot have a run-time array length");
            ty = Type::ERROR;
        } else if !types.is_array(ty) && !self.require_complete(ty, span, "this member") {
            ty = Type::ERROR;
        }
        let width =
            width.filter(|_| !ty.is_error()).and_then(|width| self.bit_width(width, ty, name));
        Member {
            name,
            ty,
            span,
            width,
            alignment: attributes.alignment,
            is_packed: attributes.is_packed,
        }
    }

    fn bit_width(&mut self, expression: ExpressionId, ty: Type, name: Symbol) -> Option<u8> {
        let width = self.constant(expression, "the width of a bit-field")?;
        let least = i128::from(name != Symbol::EMPTY);
        let most = self
            .ast
            .types
            .integer(ty)
            .map(|integer| if integer.rank == Rank::Bool { 1 } else { integer.bits() });
        let message = match most {
            Some(most) if (least..=most.into()).contains(&width) => return Some(width as u8),
            Some(most) => {
                format!("the width of this bit-field must be from {least} to {most}, not {width}")
            }
            None => format!("a bit-field must be an integer, not `{}`", self.show(ty)),
        };
        self.invalid_type(self.span(expression), &message);
        None
    }

    pub fn define_record(&mut self, ty: Type, members: &[Member], packing: Packing, span: Span) {
        let Some(record) = self.ast.types.record(ty) else { return };
        if self.ast.types.is_complete(ty) {
            self.conflict(self.ast.types[record].tag, span, Span::NONE, "is defined inside itself");
            return;
        }
        let sized = if self.ast.types[record].is_union {
            members.len()
        } else {
            members.len().saturating_sub(1)
        };
        if let Some(flexible) =
            members[..sized].iter().find(|member| !self.ast.types.is_complete(member.ty))
        {
            self.invalid_type(
                flexible.span,
                "a flexible array must be the last member of a struct",
            );
        }
        if self.ast.types.complete_record(ty, members, packing).is_none() {
            self.report_too_large(span);
            self.ast.types.complete_record(ty, &[], packing);
        }
        if let Some(clash) = self.ast.types.index_members(record) {
            let [earlier, later] = clash.map(|field| self.ast.types[field]);
            self.conflict(later.name, later.span, earlier.span, "is already a member");
        }
    }

    pub fn declare_enumerator(
        &mut self,
        enumeration: &mut Enumeration,
        name: Symbol,
        given: Option<ExpressionId>,
        span: Span,
    ) {
        let given = given.and_then(|given| self.constant(given, "the value of an enumerator"));
        let mut value = given.unwrap_or(enumeration.next);
        let (least, greatest) = (enumeration.least.min(value), enumeration.greatest.max(value));
        match smallest_integer(least, greatest, Rank::Int) {
            Some(_) => (enumeration.least, enumeration.greatest) = (least, greatest),
            None => {
                self.invalid_type(span, "the values of an enum must fit in 64 bits");
                value = 0;
            }
        }
        let is_int = i32::try_from(value).is_ok();
        let own = smallest_integer(value, value, Rank::Int).filter(|_| !is_int);
        let constant = self.integer(value as u64, own.map_or(Type::INT, Type::integer), span);
        enumeration.large.extend((!is_int).then_some(constant));
        enumeration.next = value + 1;
        self.bind(name, Entity::Enumerator(constant), span);
    }

    pub fn define_enum(
        &mut self,
        ty: Type,
        enumeration: Enumeration,
        attributes: &Attributes,
        span: Span,
    ) {
        let rank = if attributes.is_packed { Rank::Char } else { Rank::Int };
        let Some(integer) = smallest_integer(enumeration.least, enumeration.greatest, rank) else {
            return;
        };
        let resized = self.resized(Type::integer(integer), attributes, span);
        self.ast.types.complete_enum(ty, self.ast.types.integer(resized).unwrap_or(integer));
        enumeration
            .large
            .into_iter()
            .for_each(|constant| self.ast[constant].ty = Type::integer(integer));
    }
}

/// The type that gcc picks for these values: unsigned if it can be, and of at least `lowest` rank.
fn smallest_integer(least: i128, greatest: i128, lowest: Rank) -> Option<Integer> {
    let ranks =
        [Rank::Char, Rank::Short, Rank::Int, Rank::Long].into_iter().filter(|&rank| rank >= lowest);
    let holds =
        |integer: &Integer| integer.wrap(least) == least && integer.wrap(greatest) == greatest;
    ranks.map(|rank| Integer { rank, is_signed: least < 0 }).find(holds)
}
