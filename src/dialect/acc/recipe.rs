//! Recipes: how to make, fill, combine and free a private copy of a variable.

use super::{DataEntry, DataEntryKind, ReductionOperator, Yield};
use crate::dialect::field::*;
use crate::dialect::function::resolve;
use crate::ir::{Check, Op, Symbol, Traits, Type, ensure};

operation! {
    /// A recipe. Its regions are `init`, then `copy` or `combiner` unless it is for `private`, and
    /// last `destroy`, which may be empty. `init` takes one pointer and the others two, and in a
    /// recipe for a section the bounds follow.
    Recipe {
        name: Symbol = symbol_name(),
        ty: Type = attribute("type") => Type::PTR,
        /// The `varType` of its uses. This attribute is accir's own.
        var_type: Option<Type> = optional("varType").discardable(),
        operator: ReductionOperator = attribute("reductionOperator"),
    } is RecipeKind {
        Private = "acc.private.recipe" without [operator].regions(2)
            .syntax(" $name : $ty$attributes init $0{ destroy $1}"),
        Firstprivate = "acc.firstprivate.recipe" without [operator].regions(3)
            .syntax(" $name : $ty$attributes init $0 copy $1{ destroy $2}"),
        Reduction = "acc.reduction.recipe".regions(3)
            .syntax(" $name : $ty$attributes reduction_operator <$operator> init $0 combiner $1{ destroy $2}"),
    }.with(Traits::SYMBOL.and(Traits::ISOLATED))
    where verify_recipe
}

/// How many bounds a recipe takes.
fn rank(recipe: Op<'_>) -> Result<usize, String> {
    Ok(entry_arguments(recipe, 0)?.len().saturating_sub(1))
}

fn verify_recipe(op: Op<'_>, recipe: &Recipe) -> Check {
    let (context, &Recipe { kind, ty, .. }, rank) = (op.context(), recipe, rank(op)?);
    let destroy = op.regions().len() - 1;
    for region in
        (0..=destroy).filter(|&region| region < destroy || op.entry_block(region).is_some())
    {
        let variables = std::iter::repeat_n(ty, if region == 0 { 1 } else { 2 });
        let expected = variables.chain(std::iter::repeat_n(Type::DATA_BOUNDS, rank));
        check_types(context, "block arguments", entry_arguments(op, region)?, expected)?;
    }
    let combiner = terminators(op, 1).filter(|_| kind == RecipeKind::Reduction);
    let mut yields = terminators(op, 0).chain(combiner).filter(|&end| Yield::is(end));
    yields.try_for_each(|end| {
        check_types(context, "yielded values", end.operands(), [ty].into_iter())
    })
}

/// Checks that an entry operation has a recipe if it needs one, and that the recipe fits it.
pub(super) fn check_recipe_use(op: Op<'_>, entry: &DataEntry) -> Check {
    let kind = match entry.kind {
        DataEntryKind::Private => RecipeKind::Private,
        DataEntryKind::Firstprivate => RecipeKind::Firstprivate,
        DataEntryKind::Reduction => RecipeKind::Reduction,
        _ => return entry.recipe.map_or(Ok(()), |_| Err("takes no recipe".into())),
    };
    let read = |definition| {
        Some((definition, Recipe::of(definition).filter(|recipe| recipe.kind == kind)?))
    };
    let (definition, recipe) =
        resolve(op, entry.recipe.ok_or("needs a recipe")?, "a recipe of its kind", read)?;
    ensure!(recipe.ty == entry.result, "has a recipe for another type");
    ensure!(
        recipe.var_type.is_none_or(|ty| ty == entry.var_type),
        "has a recipe for another `varType`"
    );
    let (given, taken) = (entry.bounds.len(), rank(definition).unwrap_or_default());
    ensure!(given == taken, "has {given} bounds, but its recipe takes {taken}");
    Ok(())
}
