#include "linking/Inputs.h"

#include "dialects/Translation.h"
#include "syntax/Constants.h"
#include "syntax/StageInterface.h"

namespace lambent::glsl {
namespace {

constexpr size_t mostElements = 4096;

class Flattener {
public:
    Flattener(const Unit& unit, Stage stage)
        : m_unit(unit), m_evaluator(unit), m_stage(stage), m_library(unit.stream.usesLibrary())
    {
    }

    void add(const Symbol& symbol, InputKind kind)
    {
        const QString file = m_unit.locate(symbol.token).file;
        const auto location = locationOf(m_unit, symbol);
        m_common = {.kind = kind,
                    .stage = m_stage,
                    .layoutLocation = location
                                          ? std::optional(static_cast<int>(std::clamp(*location, -1.0, 1e6)))
                                          : std::nullopt,
                    .fromLibrary = isLibraryPath(file) && !isDialectPath(file),
                    .fromDialect = isDialectPath(file),
                    .besideLibrary = m_library};
        m_initializer = m_evaluator.evaluate(symbol.value);
        m_used = 0;
        m_hasInitializer = symbol.value >= 0;
        // GL knows a block's members by the block's name, and not by the instance's.
        flatten({symbol.name, isBlockInstance(m_unit, symbol) ? symbol.type.name : symbol.name, symbol.name},
                symbol.type, symbol.token);
    }

    Inputs take() { return std::move(m_found); }

private:
    struct Place {
        QString name;
        QString glName;
        QString path;
        QStringList parentTypes;
        int index = -1;
    };

    void flatten(const Place& place, const Type& type, Index token)
    {
        if (place.parentTypes.size() > includeDepthLimit || ++m_steps > 4 * mostElements)
            return;
        if (type.arraySize != 0) {
            for (int i = 0; i < std::max(type.arraySize, 1) && m_steps < 4 * mostElements; ++i) {
                const QString subscript = QString("[%1]").arg(i);
                flatten({place.name + subscript, place.glName + subscript, place.path, place.parentTypes,
                         place.index < 0 ? i : place.index},
                        type.element(), token);
            }
        } else if (type.base == BaseType::Struct) {
            for (const Struct::Member& member : m_unit.structOf(type).members) {
                const QString tail = '.' + member.name;
                flatten({place.name + tail, place.glName + tail, place.path + tail,
                         place.parentTypes + QStringList{asWritten(type.name)}, place.index},
                        member.type, member.token);
            }
        } else if ((type.isNumeric() || type.name.contains("sampler")) && m_elements++ < mostElements) {
            addElement(place, type, token);
        }
    }

    void addElement(const Place& place, const Type& type, Index token)
    {
        if (!m_byPath.contains(place.path)) {
            m_byPath[place.path] = m_found.size();
            Input& made = m_found.emplace_back(m_common);
            made.name = asWritten(place.path);
            made.path = place.path;
            made.type = type;
            made.parentTypes = place.parentTypes;
            made.location = m_unit.locate(token);
        }
        Input& input = m_found[m_byPath[place.path]];
        Control control{asWritten(place.name), place.glName, place.path, type, {}, m_hasInitializer};
        const auto comment = m_unit.stream.comments.find({m_unit.token(token).file, m_unit.token(token).line});
        input.madeAsControl =
            annotate(control, comment != m_unit.stream.comments.end() ? comment->second : QStringView()) ||
            m_hasInitializer;
        const ptrdiff_t begin = std::exchange(m_used, m_used + type.components());
        control.initial = m_used <= std::ssize(m_initializer)
                              ? Constant(m_initializer.begin() + begin, m_initializer.begin() + m_used)
                              : harmlessStart(control);
        input.elements.push_back({std::move(control), std::max(place.index, 0)});
    }

    const Unit& m_unit;
    Evaluator m_evaluator;
    Stage m_stage;
    bool m_library;
    Input m_common;
    Inputs m_found;
    QHash<QString, size_t> m_byPath;
    Constant m_initializer;
    ptrdiff_t m_used = 0;
    bool m_hasInitializer = false;
    size_t m_steps = 0;
    size_t m_elements = 0;
};

unsigned shapeOf(const Type& type)
{
    using enum MeaningInfo::Shape;
    if (type.base == BaseType::Opaque)
        return type.name == "sampler2D"         ? Picture
               : type.name == "samplerCube"     ? Cube
               : type.name == "sampler2DShadow" ? Shadow
                                                : OtherSampler;
    if (type.columns > 1)
        return type.columns >= 3 && type.rows >= 3 ? Matrix : OtherNumbers;
    if (type.rows == 1)
        return type.base == BaseType::Bool ? Switch : type.isWhole() ? Whole : Scalar;
    if (type.rows == 2 && type.base != BaseType::Bool)
        return Vec2;
    return type.isWhole() ? OtherNumbers : type.rows == 3 ? Vec3 : Vec4;
}

} // namespace

QString Input::key() const
{
    return kind == InputKind::Uniform ? name
                                      : (kind == InputKind::Attribute ? "attribute:" : "varying:") + name;
}

bool Input::takes(Meaning meaning) const
{
    const MeaningInfo& info = infoOf(meaning);
    if ((info.shapes & shapeOf(type)) == 0)
        return false;
    switch (kind) {
    case InputKind::Uniform:
        return !info.is(MeaningInfo::OfMesh) && !info.is(MeaningInfo::OfSurface);
    case InputKind::Attribute: // A matrix would come with each instance.
        return meaning == Meaning::Control || (info.is(MeaningInfo::OfMesh) && !type.isWhole()) ||
               (type.columns > 1 && !info.is(MeaningInfo::OfSurface));
    case InputKind::Varying:
        break;
    }
    return !type.isWhole() &&
           (info.is(MeaningInfo::OfMesh) || info.is(MeaningInfo::OfSurface) || info.is(MeaningInfo::AtSurface));
}

bool Input::isInSpace() const
{
    using enum Meaning;
    const Meaning meaning = binding.meaning;
    if (kind != InputKind::Varying)
        return infoOf(meaning).is(MeaningInfo::InSpace);
    return meaning != TexCoord && meaning != VertexColor && meaning != SurfaceColor &&
           meaning != LightmapCoord && meaning != Control;
}

Inputs inputsFrom(const Unit& unit, const Symbol& variable, Stage stage, InputKind kind)
{
    Flattener flattener(unit, stage);
    flattener.add(variable, kind);
    return flattener.take();
}

Inputs findInputs(const Unit& unit, Stage stage)
{
    Flattener flattener(unit, stage);
    for (const Symbol& symbol : unit.symbols) {
        if (symbol.global && symbol.storage == Storage::Uniform)
            flattener.add(symbol, InputKind::Uniform);
        else if (symbol.global && symbol.storage == Storage::In && stage == Stage::Vertex)
            flattener.add(symbol, InputKind::Attribute);
    }
    return flattener.take();
}

} // namespace lambent::glsl
