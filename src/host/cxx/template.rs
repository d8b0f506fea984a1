//! Templates. A function's is read once, with its parameters opaque. The declarations in a class's
//! are read again for each list of arguments, so that `Field<double>` has members of known types.

use super::name::Qualifier;
use super::*;

/// How many instances may be in the making at once, and how many tokens all may take beyond the
/// unit's own number. Any other is opaque.
const DEEPEST_INSTANCE: usize = 8;
const SPARE_TOKENS: usize = 1 << 20;
/// The instances of a template with more parameters than this are opaque too.
const MOST_PARAMETERS: usize = 64;

#[derive(Default)]
pub struct Templates {
    all: Vec<Template>,
    /// The parameters of each `template <...>` around the cursor.
    heads: Vec<Vec<Parameter>>,
    /// How many instances are being read. Their directives and their code are passed over.
    pub instances: usize,
    tokens_read: usize,
    /// What the name at a position has come to in a scope, as it is often read more than once.
    applied: FxHashMap<(usize, ScopeId), Entity>,
}

struct Template {
    name: Symbol,
    scope: ScopeId,
    parameters: Vec<Parameter>,
    /// What there is to read again, unless that cannot tell what an instance is.
    pattern: Option<Pattern>,
    is_specialized: bool,
    instances: FxHashMap<Vec<Argument>, Declared>,
}

#[derive(Clone)]
enum Pattern {
    /// The bases and the members, and whether the head leaves the layout plain.
    Class(Tokens, bool),
    Alias(Tokens),
}

#[derive(Clone)]
struct Parameter {
    name: Symbol,
    entity: Entity,
    default: Option<Tokens>,
    is_pack: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Argument {
    Type(Declared),
    Value(i64),
    /// Anything else, by its text.
    Other(Symbol),
}

impl Parser<'_> {
    /// `template <parameters> declaration`.
    pub(super) fn template_declaration(&mut self) -> Option<()> {
        self.bump();
        if !self.at(TokenKind::Less) {
            self.until(&[TokenKind::Semicolon]);
            return Some(());
        }
        self.scoped(ScopeKind::Template, |parser| {
            let head = parser.template_parameters()?;
            parser.templates.heads.push(head);
            let outcome = parser.nested(Self::declaration);
            parser.templates.heads.pop();
            outcome
        })
    }

    /// Declares a lambda's `<parameters>`.
    pub(super) fn lambda_parameters(&mut self) -> Option<()> {
        self.template_parameters().map(drop)
    }

    /// Declares `<parameters>` in the current scope, and passes any `requires` clause.
    fn template_parameters(&mut self) -> Option<Vec<Parameter>> {
        let mut parameters = Vec::new();
        while self.eat(TokenKind::Less) || self.eat(TokenKind::Comma) {
            let head = self.until(&[TokenKind::Comma, TokenKind::Greater, TokenKind::Equal]);
            let default = self
                .eat(TokenKind::Equal)
                .then(|| self.until(&[TokenKind::Comma, TokenKind::Greater]));
            if !head.is_empty() {
                let is_pack =
                    head.clone().any(|position| self.kind_at(position) == TokenKind::Ellipsis);
                let (name, entity) = self.template_parameter(head);
                self.scopes.declare(self.scopes.current, name, entity, 0);
                parameters.push(Parameter { name, entity, default, is_pack });
            }
        }
        self.eat(TokenKind::Greater).then_some(())?;
        if self.keyword() == "requires" {
            self.requires_clause()?;
        }
        Some(parameters)
    }

    fn template_parameter(&mut self, head: Tokens) -> (Symbol, Entity) {
        let is_named = head.len() > 1
            && self.is_name_at(head.end - 1)
            && self.kind_at(head.end - 2) != TokenKind::ColonColon;
        let name = if is_named { self.symbol_at(head.end - 1) } else { Symbol::EMPTY };
        let kind = head.start..head.end - usize::from(is_named);
        let is_scalar = match self.text(kind.clone()).as_str() {
            "typename" | "class" => false,
            "std::integral"
            | "std::signed_integral"
            | "std::unsigned_integral"
            | "std::floating_point" => true,
            _ => {
                // A name that is not known to be a type may be a concept.
                let is_value = self.within(kind.clone(), Self::at_declaration);
                let ty = self
                    .whole(kind, Self::type_id)
                    .filter(|_| is_value)
                    .map(|declared| declared.ty);
                let ty = ty.filter(|&ty| self.outline.element(ty).is_none());
                return (name, ty.map_or(Entity::Unknown, |ty| Entity::Constant(None, ty)));
            }
        };
        (name, Entity::Type(self.outline.ty(TypeKind::Opaque { name, is_scalar }).into()))
    }

    pub(super) fn requires_clause(&mut self) -> Option<()> {
        self.bump();
        loop {
            if self.eat_keyword("requires") {
                self.eat(TokenKind::LeftParen);
                self.group(TokenKind::LeftBrace)?;
            } else if !(self.eat(TokenKind::LeftParen)
                || self.eat_keyword("true")
                || self.eat_keyword("false"))
            {
                self.name()?;
            }
            if !self.eat(TokenKind::AmpAmp) && !self.eat(TokenKind::PipePipe) {
                return Some(());
            }
        }
    }

    /// The template called `name` in the scope of this declaration, which is declared if it is new.
    fn template_named(&mut self, name: Symbol) -> usize {
        let scope = self.scopes.home();
        let parameters = self.templates.heads.last().cloned().unwrap_or_default();
        if let Some(Entity::Template(known)) = self.scopes.own(scope, name, false) {
            let earlier = std::mem::replace(&mut self.templates.all[known].parameters, parameters);
            for (parameter, earlier) in self.templates.all[known].parameters.iter_mut().zip(earlier)
            {
                parameter.default = parameter.default.take().or(earlier.default);
            }
            return known;
        }

        self.templates.all.push(Template {
            name,
            scope,
            parameters,
            pattern: None,
            is_specialized: false,
            instances: FxHashMap::default(),
        });
        self.declare(name, Entity::Template(self.templates.all.len() - 1));
        self.templates.all.len() - 1
    }

    pub(super) fn alias_template(&mut self, name: Symbol, ty: Tokens) {
        let template = self.template_named(name);
        self.templates.all[template].pattern = Some(Pattern::Alias(ty));
    }

    /// The rest of a class template, or of a specialization of one.
    pub(super) fn class_template(&mut self, name: &Name, is_plain: bool) -> Option<Type> {
        let is_primary = name.arguments.is_none() && name.qualifier == Qualifier::None;
        let template =
            if is_primary { Some(self.template_named(name.last)) } else { self.specialized(name) };
        if self.at(TokenKind::Semicolon) {
            return Some(self.placeholder());
        }
        let arguments = match (&name.arguments, template) {
            (Some(arguments), _) => self.arguments(arguments.clone()),
            (None, Some(template)) => {
                self.templates.all[template].parameters.iter().map(Parameter::itself).collect()
            }
            (None, None) => Vec::new(),
        };
        let start = self.position();
        let ty = self.instance_class(template, name.last, arguments, is_plain)?;
        if let Some(template) = template.filter(|_| is_primary) {
            self.templates.all[template].pattern =
                Some(Pattern::Class(self.since(start), is_plain));
        }
        Some(ty)
    }

    /// The template that `name` specializes. Which one other arguments choose is not worked out.
    fn specialized(&mut self, name: &Name) -> Option<usize> {
        let scope =
            if let Qualifier::Scope(owner) = name.qualifier { owner } else { self.scopes.home() };
        let Entity::Template(template) = self.scopes.own(scope, name.last, false)? else {
            return None;
        };
        self.templates.all[template].is_specialized = true;
        Some(template)
    }

    /// Reads the class at the cursor as the instance for `arguments`.
    fn instance_class(
        &mut self,
        template: Option<usize>,
        name: Symbol,
        arguments: Vec<Argument>,
        is_plain: bool,
    ) -> Option<Type> {
        let spelled: Vec<_> =
            arguments.iter().map(|&argument| self.argument_text(argument)).collect();
        let spelling = self.intern(&format!("{}<{}>", self.show(name), spelled.join(", ")));
        let record = self.add_class(spelling);
        let class = &mut self.classes.all[record];
        class.template = template;
        self.scopes.declare_tag(class.scope, name, Entity::Type(class.ty.into()), 0);
        if let Some(template) = template {
            self.templates.all[template].instances.insert(arguments, class.ty.into());
        }
        self.class_body(record, is_plain)
    }

    fn argument_text(&self, argument: Argument) -> String {
        const LONGEST: usize = 200;
        let text = match argument {
            Argument::Type(declared) => self.info().type_name(declared.ty),
            Argument::Value(value) => value.to_string(),
            Argument::Other(text) => self.show(text),
        };
        if text.len() > LONGEST || text.is_empty() { "...".to_owned() } else { text }
    }

    fn arguments(&mut self, tokens: Tokens) -> Vec<Argument> {
        self.split(tokens).into_iter().map(|argument| self.argument(argument)).collect()
    }

    fn argument(&mut self, tokens: Tokens) -> Argument {
        let known =
            self.nested(|parser| match parser.within(tokens.clone(), Self::at_declaration) {
                true => parser.whole(tokens.clone(), Self::type_id).map(Argument::Type),
                false => parser.constant(tokens.clone()).map(Argument::Value),
            });
        known.unwrap_or_else(|| Argument::Other(self.intern(&self.text(tokens))))
    }

    /// What `name`, which without its `arguments` stands for `entity`, stands for with them.
    pub(super) fn applied(&mut self, entity: Entity, name: &Name, arguments: Tokens) -> Entity {
        let template = match entity {
            Entity::Template(template) => template,
            Entity::Type(own) => match self.class(own.ty).and_then(|class| class.template) {
                Some(template) => template,
                None => return Entity::Unknown,
            },
            _ => return entity,
        };
        let key = (arguments.start, self.scopes.current);
        self.templates.applied.get(&key).copied().unwrap_or_else(|| {
            let arguments = self.arguments(arguments);
            let instance =
                self.owner(template, &arguments).or_else(|| self.instance(template, arguments));
            let declared = instance
                .unwrap_or_else(|| self.opaque_type(&self.text(name.tokens.clone())).into());
            *self.templates.applied.entry(key).or_insert(Entity::Type(declared))
        })
    }

    /// The template's own class, if this is the `Grid<A, B>::` of a member that is defined outside it.
    fn owner(&self, template: usize, arguments: &[Argument]) -> Option<Declared> {
        let own =
            |parameters: &[Parameter]| parameters.iter().map(Parameter::itself).collect::<Vec<_>>();
        let Template { parameters, instances, .. } = &self.templates.all[template];
        let is_head = self.scopes.kind() == ScopeKind::Template && self.at(TokenKind::ColonColon);
        let is_generic = is_head && self.templates.heads.iter().any(|head| own(head) == arguments);
        is_generic.then(|| instances.get(&own(parameters)).copied())?
    }

    fn instance(&mut self, template: usize, arguments: Vec<Argument>) -> Option<Declared> {
        let Template { name, scope, ref parameters, ref pattern, is_specialized, ref instances } =
            self.templates.all[template];
        if let Some(&known) = instances.get(&arguments) {
            return Some(known);
        }
        let is_fixed = (arguments.len()..=MOST_PARAMETERS).contains(&parameters.len())
            && parameters.iter().all(|parameter| !parameter.is_pack);
        let (parameters, pattern) = pattern
            .as_ref()
            .filter(|_| is_fixed && !is_specialized)
            .map(|pattern| (parameters.clone(), pattern.clone()))?;
        let (Pattern::Class(tokens, _) | Pattern::Alias(tokens)) = pattern.clone();
        self.templates.tokens_read += self.within(tokens.clone(), Self::declared_length);
        if self.templates.instances == DEEPEST_INSTANCE
            || self.templates.tokens_read > self.source.tokens.len() + SPARE_TOKENS
        {
            return None;
        }
        let scope = self.scopes.add(ScopeKind::Template, Some(scope), Symbol::EMPTY);
        self.templates.instances += 1;
        let instance = self.in_scope(scope, |parser| {
            parser.bind(&parameters, &arguments)?;
            parser.whole(tokens, |parser| match pattern {
                Pattern::Alias(_) => parser.type_id(),
                Pattern::Class(_, is_plain) => parser
                    .instance_class(Some(template), name, arguments.clone(), is_plain)
                    .map(Into::into),
            })
        });
        self.templates.instances -= 1;
        self.templates.all[template]
            .instances
            .extend(instance.map(|instance| (arguments, instance)));
        instance
    }

    /// How many tokens of a pattern are read again. Those in methods' bodies are not.
    fn declared_length(&mut self) -> usize {
        let head = self.until(&[TokenKind::LeftBrace]).len();
        let members = self.group(TokenKind::LeftBrace).unwrap_or_default();
        let is_body = |position: usize| {
            self.kind_at(position) == TokenKind::LeftBrace
                && self.kind_at(position - 1) == TokenKind::RightParen
        };
        let next = |&position: &usize| {
            Some(if is_body(position) { self.after(position) } else { position + 1 })
        };
        let positions = std::iter::successors(Some(members.start), next);
        head + positions.take_while(|&position| position < members.end).count()
    }

    fn bind(&mut self, parameters: &[Parameter], arguments: &[Argument]) -> Option<()> {
        for (index, parameter) in parameters.iter().enumerate() {
            let argument = match arguments.get(index) {
                Some(&given) => given,
                None => self.within(parameter.default.clone()?, |parser| {
                    parser.argument(parser.rest.clone())
                }),
            };
            let entity = match (parameter.entity, argument) {
                (_, Argument::Type(declared)) => Entity::Type(declared),
                (Entity::Constant(_, ty), Argument::Value(value))
                    if self.outline.scalar(ty).is_some() =>
                {
                    Entity::Constant(Some(value), ty)
                }
                (Entity::Type(_), Argument::Other(text)) => {
                    Entity::Type(self.opaque_type(&self.show(text)).into())
                }
                // An extent would be spelled with this parameter's name, which means nothing outside.
                (_, _) => return None,
            };
            self.scopes.declare(self.scopes.current, parameter.name, entity, 0);
        }
        Some(())
    }
}

impl Parameter {
    /// The argument that its own name is.
    fn itself(&self) -> Argument {
        if let Entity::Type(declared) = self.entity {
            Argument::Type(declared)
        } else {
            Argument::Other(self.name)
        }
    }
}
