//! The macros that declare a type once.

/// Declares an object with fixed keys.
///
/// Each field is `name: Type = default, attribute(…), …;`. The default is JSON, as a user would
/// write it; put a negative number in parentheses. The attributes are [`Spec`](crate::Spec)'s
/// `unit`, `limits` and `good`. A field with no default is required, unless it is an `Option`, a
/// `Vec` or a [`Map`](crate::Map).
///
/// `checked by function` after the struct runs `function(&mut value, &node, &mut reader)` on each
/// value that is read, for what no single field can check.
#[macro_export]
macro_rules! declare {
    () => {};
    ($(#[doc = $doc:literal])* $vis:vis struct $name:ident $fields:tt checked by $check:path; $($rest:tt)*) => {
        $crate::declare!(@one $(#[doc = $doc])* $vis struct $name $fields $check);
        $crate::declare!($($rest)*);
    };
    ($(#[doc = $doc:literal])* $vis:vis struct $name:ident $fields:tt $($rest:tt)*) => {
        $crate::declare!(@one $(#[doc = $doc])* $vis struct $name $fields);
        $crate::declare!($($rest)*);
    };
    (@one
        $(#[doc = $doc:literal])*
        $vis:vis struct $name:ident {$(
            $(#[doc = $field_doc:literal])*
            $field:ident: $type:ty $(= $default:tt)? $(, $attribute:ident($($argument:expr),*))*;
        )*}
        $($check:path)?
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        $vis struct $name {$(
            $(#[doc = $field_doc])*
            pub $field: $type,
        )*}

        impl $crate::Record for $name {
            const DOC: &'static str = concat!($($doc),*).trim_ascii();

            fn fields() -> &'static [$crate::Field] {
                // A table, since code that built each field would be most of what a crate compiles.
                const SPECS: &[$crate::Spec] = &[$(
                    $crate::Spec::new::<$type>(stringify!($field), concat!($($field_doc),*))
                        $(.default(stringify!($default)))?
                        $(.$attribute($($argument),*))*,
                )*];
                static FIELDS: ::std::sync::OnceLock<Vec<$crate::Field>> = ::std::sync::OnceLock::new();
                $crate::Spec::fields(SPECS, &FIELDS)
            }

            #[allow(unused_variables, unused_mut, reason = "a type may have no fields")]
            fn read_fields(object: &$crate::Node, reader: &mut $crate::Reader) -> Option<Self> {
                let mut fields = <Self as $crate::Record>::fields().iter();
                // Every field is read before any `?`, so that each reports its own errors.
                $(let $field = reader.field::<$type>(object, fields.next()?);)*
                let value = Self { $($field: $field?),* };
                $(
                    let mut value = value;
                    $check(&mut value, object, reader);
                )?
                Some(value)
            }

            // Inline, so that it is compiled only for the few types that use it.
            #[inline]
            #[allow(unused_variables, unused_mut, reason = "a type may have no fields")]
            fn update(&mut self, object: &$crate::Node, reader: &mut $crate::Reader) {
                let mut fields = <Self as $crate::Record>::fields().iter();
                $(
                    if let Some(field) = fields.next()
                        && let Some(node) = object.get(&field.name)
                        && let Some(later) = <$type as $crate::Declared>::read(node, field, reader)
                    {
                        $crate::Declared::merge(&mut self.$field, later);
                    }
                )*
                $($check(self, object, reader);)?
            }
        }

        impl $crate::Declared for $name {
            fn shape() -> $crate::Shape {
                $crate::Shape::Named(stringify!($name), || {
                    $crate::Shape::Record(<Self as $crate::Record>::fields().to_vec())
                })
            }

            fn read(
                node: &$crate::Node,
                field: &$crate::Field,
                reader: &mut $crate::Reader,
            ) -> Option<Self> {
                reader.tagged_object(node, field, "", &[<Self as $crate::Record>::fields()])?;
                <Self as $crate::Record>::read_fields(node, reader)
            }
        }
    };
}

/// Declares a choice among names. Each variant is `Variant = "name",`.
#[macro_export]
macro_rules! choice {
    ($(
        $(#[$meta:meta])*
        $vis:vis enum $name:ident {$(
            $(#[doc = $variant_doc:literal])*
            $variant:ident = $text:literal,
        )*}
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {$(
            $(#[doc = $variant_doc])*
            $variant,
        )*}

        impl $name {
            /// Every choice, in the order declared.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name in a file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            /// The choice with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }
        }

        impl $crate::Declared for $name {
            fn shape() -> $crate::Shape {
                $crate::Shape::Named(stringify!($name), || {
                    $crate::Shape::choice(&[$(($text, concat!($($variant_doc),*)),)*])
                })
            }

            fn read(
                node: &$crate::Node,
                field: &$crate::Field,
                reader: &mut $crate::Reader,
            ) -> Option<Self> {
                Some(Self::ALL[reader.choice(node, &field.name, &[$($text),*])?])
            }
        }
    )*};
}

/// Declares an object whose tag chooses among [`declare!`]d structs:
/// `enum Name by "type" { Variant(Struct) = "name", … }`.
#[macro_export]
macro_rules! tagged {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident by $tag:literal {$(
            $variant:ident($type:ty) = $text:literal,
        )*}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $vis enum $name {$(
            #[doc = concat!("`", $text, "`")]
            $variant($type),
        )*}

        impl $name {
            /// Its tag in a file.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $text,)*
                }
            }

            /// Each alternative, with its fields.
            pub fn variants() -> Vec<$crate::Variant> {
                vec![$($crate::Variant::new($text, <$type as $crate::Record>::DOC, <$type as $crate::Record>::fields())),*]
            }

            /// Reads it from an object that may have these `other` keys too.
            pub fn read_beside(
                other: &[$crate::Field],
                node: &$crate::Node,
                field: &$crate::Field,
                reader: &mut $crate::Reader,
            ) -> Option<Self> {
                let names = [$($text),*];
                match names[reader.tag(node, field, $tag, &names)?] {
                    $($text => {
                        reader.tagged_object(node, field, $tag, &[<$type as $crate::Record>::fields(), other])?;
                        <$type as $crate::Record>::read_fields(node, reader).map(Self::$variant)
                    })*
                    _ => None,
                }
            }
        }

        impl $crate::Declared for $name {
            fn shape() -> $crate::Shape {
                $crate::Shape::Named(stringify!($name), || {
                    $crate::Shape::Tagged($tag, Self::variants())
                })
            }

            fn read(
                node: &$crate::Node,
                field: &$crate::Field,
                reader: &mut $crate::Reader,
            ) -> Option<Self> {
                Self::read_beside(&[], node, field, reader)
            }
        }
    };
}
