#pragma once

#include "linking/Inputs.h"

#include <QSet>

namespace lambent::binding {

/// What the words of a name stand for. data/vocabulary.json lists the concepts.
class Name {
public:
    Name() = default;
    explicit Name(const QString& identifier);

    bool has(const QString& idea) const;
    /// Each word's concepts, in the name's order. The word itself is among them, after an equals sign.
    const std::vector<QSet<QString>>& words() const { return m_words; }
    /// The words that are not in the vocabulary, in lower case.
    const QStringList& strangers() const { return m_strangers; }
    std::optional<int> number() const { return m_number; }

private:
    std::vector<QSet<QString>> m_words;
    QStringList m_strangers;
    std::optional<int> m_number;
};

/// What an input's name, type and parents say of it, before anything is known of its use.
struct Reading {
    Name name;            ///< Its last part.
    QSet<QString> around; ///< The concepts of the structs around it, and of their types.
    Meaning meaning = Meaning::Control;
    bool isGuess = true;
    std::vector<double> start; ///< Of a control: one number for all components, or a color.

    bool mentions(const QString& idea) const { return name.has(idea) || around.contains(idea); }
};

Reading readName(const glsl::Input& input);

} // namespace lambent::binding
