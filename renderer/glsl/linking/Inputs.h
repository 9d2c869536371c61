#pragma once

#include "base/Binding.h"
#include "base/Stage.h"
#include "linking/Controls.h"

namespace lambent::glsl {

enum class InputKind { Uniform, Attribute, Varying };

/// Something that a program takes from outside: a variable, or one member of it. An array is one input.
struct Input {
    struct Element {
        Control control;
        int index = 0; ///< Its index in the outermost array.
    };

    InputKind kind = InputKind::Uniform;
    Stage stage = Stage::Fragment; ///< The first that declares it.
    QString name;                  ///< As written, without subscripts: "lights.color".
    QString path;                  ///< The same after translation, as Reads has it.
    Type type;                     ///< For an array, the type of one element.
    QStringList parentTypes;       ///< The types of the structs and blocks around it.
    Location location;
    std::vector<Element> elements;
    std::optional<int> layoutLocation;

    bool fromLibrary = false;
    bool fromDialect = false;
    bool besideLibrary = false; ///< Its stage includes the library.
    bool madeAsControl = false; ///< It has an initializer or an annotation.

    bool isRead = false;
    Binding binding;

    /// The input's key in a scene's bindings.
    QString key() const;
    bool takes(Meaning meaning) const;
    /// Whether its binding's space makes a difference.
    bool isInSpace() const;
};

using Inputs = std::vector<Input>;

/// The input or inputs that a global variable makes.
Inputs inputsFrom(const Unit& unit, const Symbol& variable, Stage stage, InputKind kind);

/// The unit's uniforms and, of a vertex shader, its attributes.
Inputs findInputs(const Unit& unit, Stage stage);

} // namespace lambent::glsl
