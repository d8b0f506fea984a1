//! The core's handles for C's nodes, and the chains of members that it treats as variables.

use rustc_hash::FxHashMap;

use super::*;
use crate::host::c::types::Type;
use crate::sema;

/// Set in a [`sema::Variable`] that is a [`MemberPath`].
const MEMBER: u32 = 1 << 31;

/// A member that is selected straight from a variable, or from another such member.
#[derive(Clone, Copy, Debug)]
pub struct MemberPath {
    /// The struct, or the pointer to it.
    pub parent: sema::Variable,
    /// The first expression that spells the path.
    pub expression: ExpressionId,
    /// The variable that the path starts at.
    pub root: VariableId,
}

/// What a [`sema::Variable`] stands for.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// A variable.
    Variable(VariableId),
    /// A chain of members.
    Member(MemberPath),
}

#[derive(Default)]
pub(super) struct MemberPaths {
    paths: Vec<MemberPath>,
    numbers: FxHashMap<(sema::Variable, FieldId), PathId>,
}

impl Ast {
    /// What `variable` stands for.
    pub fn place(&self, variable: sema::Variable) -> Place {
        match variable.0.checked_sub(MEMBER) {
            Some(index) => Place::Member(self.member_paths.paths[index as usize]),
            None => Place::Variable(VariableId::new(variable.0 as usize)),
        }
    }

    /// The variable or the chain of members that an lvalue is, if it is one.
    pub fn path_of(&self, lvalue: ExpressionId) -> Option<sema::Variable> {
        match self[lvalue].kind {
            ExpressionKind::Variable(variable) => Some(variable.into()),
            ExpressionKind::Member { path, .. } => {
                Some(sema::Variable(MEMBER + path?.index() as u32))
            }
            _ => None,
        }
    }

    /// Numbers the member expression `member`, if it is a chain of members. Those of a union are
    /// not, as they share their storage, and neither is a bit-field.
    pub(in crate::host::c) fn note_member(&mut self, member: ExpressionId) {
        let ExpressionKind::Member { base, field, .. } = self[member].kind else { return };
        let holder = match self[base].kind {
            ExpressionKind::Deref(pointer) => self.loaded(pointer),
            _ => Some(base),
        };
        let is_union =
            self.types.record(self[base].ty).is_none_or(|record| self.types[record].is_union);
        let is_storage = !is_union && self.types[field].bit_field.is_none();
        let Some(parent) = holder.and_then(|holder| self.path_of(holder)).filter(|_| is_storage)
        else {
            return;
        };
        let root = self.place(parent).root();
        let MemberPaths { paths, numbers } = &mut self.member_paths;
        let path = *numbers.entry((parent, field)).or_insert_with(|| {
            paths.push(MemberPath { parent, expression: member, root });
            PathId::new(paths.len() - 1)
        });
        self[member].kind = ExpressionKind::Member { base, field, path: Some(path) };
    }

    /// The lvalue whose value `expression` is.
    pub fn loaded(&self, expression: ExpressionId) -> Option<ExpressionId> {
        if let ExpressionKind::Load(lvalue) = self[expression].kind { Some(lvalue) } else { None }
    }
}

impl Place {
    /// The declared variable.
    pub fn root(self) -> VariableId {
        let (Place::Variable(root) | Place::Member(MemberPath { root, .. })) = self;
        root
    }
}

macro_rules! same_numbers {
    ($($ours:ident $theirs:ident,)*) => {$(
        impl From<$ours> for sema::$theirs {
            fn from(id: $ours) -> Self {
                sema::$theirs(id.index() as u32)
            }
        }

        impl From<sema::$theirs> for $ours {
            fn from(handle: sema::$theirs) -> Self {
                $ours::new(handle.0 as usize)
            }
        }
    )*};
}

same_numbers! { ExpressionId Expression, StatementId Statement, FunctionId Function, ScopeId Scope, }

impl From<VariableId> for sema::Variable {
    fn from(id: VariableId) -> Self {
        sema::Variable(id.index() as u32)
    }
}

impl From<Type> for sema::Type {
    fn from(ty: Type) -> Self {
        sema::Type(ty.unqualified().0)
    }
}

impl From<sema::Type> for Type {
    fn from(ty: sema::Type) -> Self {
        Type(ty.0)
    }
}
