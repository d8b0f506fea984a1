//! The recipes that make, fill and combine private copies.

use rustc_hash::{FxHashMap, FxHashSet};

use super::section::Axis;
use super::{Emitter, Host};
use crate::code::RegionKind;
use crate::dialect::acc::{self, RecipeKind};
use crate::directive::DataAction;
use crate::ir::{Operation, Symbol, Type, Value};
use crate::sema::{self, DataItem, Dimension};

/// The recipes of a module.
#[derive(Default)]
pub struct Recipes {
    symbols: FxHashMap<Key, Symbol>,
    names: FxHashSet<String>,
}

/// All that a recipe depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    action: DataAction,
    var_type: Type,
    /// The host's type, where more than its storage matters.
    reduced: Option<sema::Type>,
    alignment: u64,
    rank: usize,
    is_strided: bool,
}

/// What a recipe is written for.
struct Subject<'i> {
    key: Key,
    dimensions: &'i [Dimension],
    /// The type under the innermost dimension.
    element: Option<sema::Type>,
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// The recipe that `item` needs, if it needs one.
    pub(super) fn recipe(&mut self, item: &DataItem, var_type: Type) -> Option<Symbol> {
        let action = Some(item.action).filter(|action| action.privatizes())?;
        let dimensions = item.dimensions();
        let key = Key {
            action,
            var_type,
            reduced: matches!(action, DataAction::Reduction(_)).then_some(item.element),
            alignment: self.info.layout(item.element).map_or(1, |layout| layout.alignment),
            rank: dimensions.len(),
            is_strided: self.is_strided(dimensions),
        };
        Some(self.shared_recipe(&Subject { key, dimensions, element: Some(item.element) }))
    }

    /// The `firstprivate` recipe of an `i64`.
    pub(super) fn index_recipe(&mut self) -> Symbol {
        let key = Key {
            action: DataAction::FirstPrivate,
            var_type: Type::I64,
            reduced: None,
            alignment: 8,
            rank: 0,
            is_strided: false,
        };
        self.shared_recipe(&Subject { key, dimensions: &[], element: None })
    }

    fn shared_recipe(&mut self, subject: &Subject<'_>) -> Symbol {
        if let Some(&symbol) = self.state().recipes.symbols.get(&subject.key) {
            return symbol;
        }
        let (kind, operator) = match subject.key.action {
            DataAction::Reduction(operator) => {
                (RecipeKind::Reduction, super::reduction::dialect_operator(operator))
            }
            DataAction::FirstPrivate => (RecipeKind::Firstprivate, Default::default()),
            _ => (RecipeKind::Private, Default::default()),
        };
        let name = self.recipe_name(subject, kind, operator);
        let recipe = acc::Recipe {
            kind,
            name,
            var_type: Some(subject.key.var_type),
            operator,
            ..Default::default()
        };
        let op = self.host.define(&|code| recipe.build(code));
        self.init_region(op, subject);
        if kind != RecipeKind::Private {
            self.transfer_region(op, subject);
        }
        if kind != RecipeKind::Reduction && self.is_constructed(subject) {
            self.destroy_region(op, 1 + usize::from(kind != RecipeKind::Private), subject);
        }
        self.state().recipes.symbols.insert(subject.key, name);
        name
    }

    /// A name that no host's identifier can be, such as `acc.reduction.max.unsigned_int.rank1`.
    fn recipe_name(
        &mut self,
        subject: &Subject<'_>,
        kind: RecipeKind,
        operator: acc::ReductionOperator,
    ) -> Symbol {
        let spelled = subject
            .element
            .map_or("i64".to_owned(), |element| self.info.type_name(element))
            .replace('*', " ptr ");
        let words: Vec<_> = spelled
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut name = format!("acc.{}", subject.key.action.name());
        if kind == RecipeKind::Reduction {
            name = format!("{name}.{}", operator.keyword());
        }
        name = format!("{name}.{}", words.join("_"));
        if subject.key.rank > 0 {
            name = format!("{name}.rank{}", subject.key.rank);
        }
        let recipes = &mut self.state().recipes;
        if !recipes.names.insert(name.clone()) {
            name = format!("{name}.{}", recipes.symbols.len());
        }
        self.code().symbol(name)
    }

    /// Opens a region that takes `variables` addresses and then the bounds.
    fn open_recipe(
        &mut self,
        op: Operation,
        region: usize,
        variables: usize,
        subject: &Subject<'_>,
    ) -> (Vec<Value>, Vec<Axis>) {
        let types =
            [vec![Type::PTR; variables], vec![Type::DATA_BOUNDS; subject.key.rank]].concat();
        let arguments = self.open(op, region, &types, RegionKind::Closed);
        let axes = subject
            .element
            .map(|element| self.axes(subject.dimensions, element, &arguments[variables..]));
        (arguments.to_vec(), axes.unwrap_or_default())
    }

    fn init_region(&mut self, op: Operation, subject: &Subject<'_>) {
        let Key { var_type, alignment, .. } = subject.key;
        let (_, axes) = self.open_recipe(op, 0, 1, subject);
        let copy = if axes.is_empty() {
            self.code().slot(var_type, alignment)
        } else {
            self.allocate_section(&axes, alignment)
        };
        if let (DataAction::Reduction(operator), Some(element)) =
            (subject.key.action, subject.element)
        {
            self.for_each_element(&axes, [copy; 2], &mut |emitter, [address, _]| {
                emitter.set_identity(operator, element, address)
            });
        } else if subject.key.action == DataAction::Private && self.is_constructed(subject) {
            self.apply_to_elements("construct", &axes, copy);
        }
        self.code().close(|code| acc::Yield { operands: vec![copy] }.build(code));
    }

    fn is_constructed(&self, subject: &Subject<'_>) -> bool {
        subject.element.is_some_and(|element| self.info.has_constructors(element))
    }

    fn apply_to_elements(&mut self, operation: &str, axes: &[Axis], copy: Value) {
        self.for_each_element(axes, [copy; 2], &mut |emitter, [address, _]| {
            emitter.host.unknown(operation, &[address], None);
        });
    }

    fn destroy_region(&mut self, op: Operation, region: usize, subject: &Subject<'_>) {
        let (arguments, axes) = self.open_recipe(op, region, 2, subject);
        self.apply_to_elements("destroy", &axes, arguments[1]);
        self.code().close(|code| acc::Terminator {}.build(code));
    }

    /// The `copy` of a `firstprivate`, or the `combiner` of a reduction.
    fn transfer_region(&mut self, op: Operation, subject: &Subject<'_>) {
        let (arguments, axes) = self.open_recipe(op, 1, 2, subject);
        let pair = [arguments[0], arguments[1]];
        if let (DataAction::Reduction(operator), Some(element)) =
            (subject.key.action, subject.element)
        {
            self.for_each_element(&axes, pair, &mut |emitter, pair| {
                emitter.combine_into(operator, element, pair)
            });
            return self.code().close(|code| acc::Yield { operands: vec![pair[0]] }.build(code));
        }
        let is_opaque = subject.element.is_some_and(|element| self.is_opaque(element))
            || self.is_constructed(subject);
        let is_scalar =
            subject.element.is_none_or(|element| self.info.type_kind(element).is_scalar());
        let ty = subject.element.map_or(Type::I64, |element| self.sized_type(element));
        self.for_each_element(&axes, pair, &mut |emitter, [original, copy]| {
            let code = emitter.host.code();
            if is_opaque {
                emitter.host.unknown("copy", &[original, copy], None);
            } else if is_scalar {
                let value = code.load(original, ty);
                code.store(value, copy);
            } else {
                let size = code.size_of(ty);
                let size = code.integer(Type::I64, size.into());
                code.memcpy(copy, original, size);
            }
        });
        self.code().close(|code| acc::Terminator {}.build(code));
    }
}
