//! The syntax tree. Every dialect gives the same one.

use std::rc::Rc;

use dashu_int::IBig;

use crate::source::{Span, fold};

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Rc<str>,
    /// The text without case or accents.
    pub key: Rc<str>,
    pub span: Span,
}

impl Name {
    pub fn new(text: &str, span: Span) -> Name {
        Name { text: text.into(), key: fold(text).into(), span }
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&crate::diagnostic::excerpt(&self.text))
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Int(IBig),
    Real(f64),
    Text(Rc<str>),
    Bool(bool),
    Nil,
    Name(Name),
    Paren(Box<Expr>),
    List(Vec<Expr>),
    /// `[a..b]` after `dans`, or `a..b` after `cas`.
    Range(Box<Expr>, Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Index(Box<Expr>, Vec<Expr>),
    Field(Box<Expr>, Name),
    Deref(Box<Expr>),
    Call(Name, Vec<Expr>),
    Method(Box<Expr>, Name, Vec<Expr>),
    New(Box<TypeExpr>),
    /// Stands for what could not be read, so that the rest can still be checked.
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnaryOp {
    Minus,
    Plus,
    Not,
    /// `@x`: the address of `x`, or `x` itself where it is passed to a `var` parameter.
    At,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BinaryOp {
    Arith(Arith),
    Compare(Compare),
    Join,
    In,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arith {
    Add,
    Sub,
    Mul,
    Divide,
    Div,
    Mod,
    Pow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compare {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl BinaryOp {
    /// The sign in the book's spelling.
    pub fn sign(self) -> &'static str {
        match self {
            BinaryOp::Arith(op) => ["+", "-", "*", "/", "div", "mod", "^"][op as usize],
            BinaryOp::Compare(op) => ["=", "≠", "<", "≤", ">", "≥"][op as usize],
            BinaryOp::Join => "&",
            BinaryOp::In => "dans",
            BinaryOp::And => "et",
            BinaryOp::Or => "ou",
            BinaryOp::Xor => "xou",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Integer,
    Real,
    /// An integer or a real.
    Number,
    Boolean,
    Character,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collection {
    List,
    Stack,
    Queue,
}

#[derive(Clone, Debug)]
pub enum TypeExpr {
    Scalar(Scalar),
    Named(Name),
    /// One dimension. An array of two is an array of arrays.
    Array(Bounds, Option<Box<TypeExpr>>),
    Collection(Collection, Option<Box<TypeExpr>>),
    Dictionary(Option<Box<TypeExpr>>),
    Pointer(Box<TypeExpr>),
    File,
}

#[derive(Clone, Debug)]
pub enum Bounds {
    Open,
    Size(Expr),
    Range(Expr, Expr),
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Name,
    pub ty: Option<TypeExpr>,
    pub value: Option<Expr>,
    pub constant: bool,
}

#[derive(Clone, Debug)]
pub enum TypeDefinition {
    Alias(TypeExpr),
    Enumeration(Vec<Name>),
    Record(Vec<Declaration>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Unmarked,
    Copied,
    Shared,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub ty: Option<TypeExpr>,
    pub mode: Mode,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub name: Name,
    pub is_function: bool,
    pub parameters: Vec<Parameter>,
    pub result: Option<TypeExpr>,
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub signature: Signature,
    pub body: Block,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub statements: Vec<Stmt>,
    /// What ends the block: its closer, a `sinon`, the next `cas`.
    pub end: Span,
}

/// A condition and what it guards.
#[derive(Clone, Debug)]
pub struct Arm {
    pub condition: Expr,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub labels: Vec<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Counter {
    pub name: Name,
    pub from: Expr,
    pub to: Expr,
    pub step: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// For a statement with a body, its header alone.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Declare(Vec<Declaration>),
    DefineType(Name, TypeDefinition),
    Routine(Box<Routine>),
    Import(Rc<str>),
    FirstIndex(i64),
    Assign {
        target: Expr,
        value: Expr,
    },
    Write {
        items: Vec<Expr>,
        ends_line: bool,
    },
    Read(Vec<Expr>),
    Resize(Expr, Vec<Bounds>),
    /// A call, or in the REPL a value to show.
    Evaluate(Expr),
    If {
        arms: Vec<Arm>,
        otherwise: Option<Block>,
    },
    Switch {
        subject: Expr,
        cases: Vec<Case>,
        otherwise: Option<Block>,
    },
    While(Arm),
    /// Goes on until the condition equals `until`.
    Repeat {
        body: Block,
        condition: Expr,
        until: bool,
    },
    Times {
        count: Expr,
        body: Block,
    },
    For {
        counter: Box<Counter>,
        body: Block,
    },
    ForEach {
        name: Name,
        items: Expr,
        body: Block,
    },
    Return(Option<Expr>),
    Break,
    Continue,
    Stop,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Expr {
        Expr { kind, span }
    }

    pub fn name(name: Name) -> Expr {
        Expr { span: name.span, kind: ExprKind::Name(name) }
    }

    pub fn binary(op: BinaryOp, left: Expr, right: Expr) -> Expr {
        Expr { span: left.span.to(right.span), kind: ExprKind::Binary(op, left.into(), right.into()) }
    }

    pub fn without_parens(&self) -> &Expr {
        match &self.kind {
            ExprKind::Paren(inner) => inner.without_parens(),
            _ => self,
        }
    }

    pub fn as_name(&self) -> Option<&Name> {
        match &self.without_parens().kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The variable that a place such as `t[i].nom` starts from.
    pub fn root(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) | ExprKind::Call(name, _) => Some(name),
            ExprKind::Paren(base) | ExprKind::Index(base, _) | ExprKind::Field(base, _) => base.root(),
            ExprKind::Deref(base) | ExprKind::Unary(UnaryOp::At, base) => base.root(),
            _ => None,
        }
    }
}
