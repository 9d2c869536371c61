#pragma once

#include "base/MeshArray.h"
#include "gl/Storage.h"
#include "gl/Texture.h"

#include <QHash>
#include <QVarLengthArray>

#include <glm/gtc/type_ptr.hpp>

#include <variant>

namespace lambent::gl {

using Numbers = QVarLengthArray<double, 16>;

struct Sampling {
    SharedTexture texture;
    GLuint sampler = 0; ///< 0 for the texture's own wrap and filter.

    bool operator==(const Sampling&) const = default;
};

/// One of a mesh's arrays, for an attribute. The first six are in the order of their usual locations.
struct Stream {
    MeshArray array = MeshArray::Position;
    glm::vec4 otherwise{0, 0, 0, 1}; ///< The value for a mesh that lacks the array.

    bool operator==(const Stream&) const = default;
};

using Input = std::variant<Numbers, Sampling, Stream, SharedStorage>;

/// The name under which an attribute is set, since a uniform of another stage may have the same.
inline QString attributeKey(const QString& name)
{
    return "attribute " + name;
}

/// The name under which the buffer of a storage block is set.
inline QString storageKey(const QString& block)
{
    return "buffer " + block;
}

/// Values for uniforms and attributes by name. A program takes those that it has.
class Inputs {
public:
    void set(const QString& name, double number) { m_values[name] = Numbers{number}; }
    void set(const QString& name, const std::vector<double>& numbers)
    {
        m_values[name] = Numbers(numbers.begin(), numbers.end());
    }
    void set(const QString& name, const Input& input) { m_values[name] = input; }
    void set(const QString& name, const SharedTexture& texture) { m_values[name] = Sampling{texture}; }

    template <class Floats>
        requires std::same_as<typename Floats::value_type, float>
    void set(const QString& name, const Floats& value)
    {
        m_values[name] = Numbers(glm::value_ptr(value), glm::value_ptr(value) + sizeof(value) / sizeof(float));
    }

    /// Null if it has not been set.
    const Input* find(const QString& name) const
    {
        const auto found = m_values.constFind(name);
        return found != m_values.constEnd() ? &*found : nullptr;
    }

    const QHash<QString, Input>& all() const { return m_values; }

private:
    QHash<QString, Input> m_values;
};

} // namespace lambent::gl
