//! Handles into the flat vectors that hold the AST and its types.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Range;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(NonZeroU32);

        impl $name {
            /// The handle with the given number.
            pub const fn new(index: usize) -> Self {
                $name(NonZeroU32::MIN.saturating_add(index as u32))
            }

            /// The handle's number. Handles are numbered densely, in the order of creation.
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

handles! {
    /// An expression.
    ExpressionId;
    /// A statement.
    StatementId;
    /// A variable. All declarations of one object share it.
    VariableId;
    /// A function. All its declarations share it.
    FunctionId;
    /// A named, `case` or `default` label.
    LabelId;
    /// A scope.
    ScopeId;
    /// The value of a floating constant.
    FloatId;
    /// The contents of a string literal.
    StringId;
    /// A chain of members that starts at a variable.
    PathId;
    /// An `asm` statement.
    AsmId;
    /// A struct or a union.
    RecordId;
    /// A member of a struct or a union.
    FieldId;
    /// The result and parameters of a function type.
    SignatureId;
}

/// A run of items in a shared pool. Indexing the pool's owner with it gives a slice.
#[derive(Debug, PartialEq, Eq)]
pub struct List<T> {
    start: u32,
    length: u32,
    item: PhantomData<T>,
}

impl<T> List<T> {
    /// The list of nothing.
    pub const EMPTY: Self = List { start: 0, length: 0, item: PhantomData };

    /// Appends `items` to `pool`.
    pub(super) fn new(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = pool.len();
        pool.extend(items);
        List { start: start as u32, length: (pool.len() - start) as u32, item: PhantomData }
    }

    /// The number of items.
    pub const fn len(self) -> usize {
        self.length as usize
    }

    /// Whether there are no items.
    pub const fn is_empty(self) -> bool {
        self.length == 0
    }

    /// Where the items are in their pool.
    pub(super) const fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

/// Lets `$owner` be indexed by the handles of its arenas and by the lists of its pools.
macro_rules! storage {
    ($owner:ty; arenas { $($arena:ident[$id:ty]: $node:ty,)* } pools { $($pool:ident: $item:ty,)* }) => {
        $(
            impl std::ops::Index<$id> for $owner {
                type Output = $node;

                #[inline]
                fn index(&self, id: $id) -> &$node {
                    &self.$arena[id.index()]
                }
            }

            impl std::ops::IndexMut<$id> for $owner {
                #[inline]
                fn index_mut(&mut self, id: $id) -> &mut $node {
                    &mut self.$arena[id.index()]
                }
            }

            impl $crate::host::c::arena::Arena<$node> for $owner {
                type Id = $id;

                #[inline]
                fn add(&mut self, node: $node) -> $id {
                    self.$arena.push(node);
                    <$id>::new(self.$arena.len() - 1)
                }
            }
        )*
        $(
            impl std::ops::Index<List<$item>> for $owner {
                type Output = [$item];

                #[inline]
                fn index(&self, list: List<$item>) -> &[$item] {
                    &self.$pool[list.range()]
                }
            }

            impl $crate::host::c::arena::Pool<$item> for $owner {
                fn list(&mut self, items: impl IntoIterator<Item = $item>) -> List<$item> {
                    List::new(&mut self.$pool, items)
                }
            }
        )*
    };
}

pub(super) use storage;

/// Holds nodes of type `T`, each under a handle.
pub(super) trait Arena<T> {
    type Id;

    fn add(&mut self, node: T) -> Self::Id;
}

/// Holds lists of `T`.
pub(super) trait Pool<T> {
    fn list(&mut self, items: impl IntoIterator<Item = T>) -> List<T>;
}
