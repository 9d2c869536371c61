#include "linking/Resources.h"

#include "syntax/Accesses.h"
#include "syntax/Constants.h"
#include "syntax/Spelling.h"
#include "syntax/StageInterface.h"

#include <QRegularExpression>

#include <set>

namespace lambent::glsl {
namespace {

/// The variables that are assigned to, and the images that go into a store or a function of the user's.
std::set<Index> findWritten(const Unit& unit)
{
    const std::vector<Access> accesses = findAccesses(unit);
    std::set<Index> written;
    for (size_t index = 0; index < unit.nodes.size(); ++index) {
        const Node& node = unit.nodes[index];
        if (node.kind == NodeKind::Name && accesses[index] != Access::Read)
            written.insert(node.symbol);
        if (node.kind != NodeKind::Call || (node.symbol < 0 && !unit.isAt(node.token, u"imageStore")))
            continue;
        for (const Index argument : node.children)
            if (unit.node(argument).type.base == BaseType::Opaque)
                written.insert(unit.node(argument).symbol);
    }
    return written;
}

Resources::Image imageOf(const Unit& unit, const Symbol& symbol, bool isWritten)
{
    static const QRegularExpression format(R"(^r(g|gba)?\d\w*$)");
    Resources::Image image{.name = symbol.name,
                           .type = toString(symbol.type),
                           .location = unit.locate(symbol.token),
                           .isWritten = isWritten && !isQualified(unit, symbol, u"readonly")};
    for (Index token = symbol.firstToken; token < symbol.typeToken; ++token) {
        if (const QString word = unit.token(token).text.toString(); word.contains(format)) {
            image.format = word;
            image.formatLocation = unit.locate(token);
        }
    }
    return image;
}

Index tokenOfBlockName(const Unit& unit, const Symbol& member)
{
    Index token = member.firstToken;
    while (token < member.token && !unit.isAt(token + 1, u"{"))
        ++token;
    return token;
}

/// Whether the code mentions that element, or picks elements in a way that the text does not tell.
bool mentionsElement(const Unit& unit, Index array, int element)
{
    return std::ranges::any_of(unit.nodes, [&](const Node& node) {
        if (node.kind != NodeKind::Subscript || unit.node(node.children[0]).symbol != array)
            return false;
        const Constant index = Evaluator(unit).evaluate(node.children[1]);
        return index.size() != 1 || index[0] == element;
    });
}

} // namespace

void addStorage(Resources& resources, const Unit& unit)
{
    std::optional<std::set<Index>> written;
    for (Index index = 0; index < std::ssize(unit.symbols); ++index) {
        const Symbol& symbol = unit.symbol(index);
        const bool isImage = symbol.storage == Storage::Uniform && symbol.type.base == BaseType::Opaque &&
                             symbol.type.name.contains("image");
        if (!symbol.global || (!isImage && symbol.storage != Storage::Buffer))
            continue;
        if (!written)
            written = findWritten(unit);
        if (isImage) {
            resources.images.push_back(imageOf(unit, symbol, written->contains(index)));
            continue;
        }
        const Index token = tokenOfBlockName(unit, symbol);
        const QString name = unit.token(token).text.toString();
        auto block = std::ranges::find(resources.blocks, name, &Resources::Block::name);
        if (block == resources.blocks.end())
            block = resources.blocks.insert(block, {name, unit.locate(token)});
        block->isWritten |= written->contains(index);
    }
}

std::vector<Resources::Output> findOutputs(const Unit& fragment)
{
    constexpr int mostSlots = 64;
    std::vector<Resources::Output> outputs;
    std::set<size_t> taken;
    for (const bool placed : {true, false}) {
        for (const Index index : outputsOf(fragment)) {
            const Symbol& symbol = fragment.symbol(index);
            const double location = locationOf(fragment, symbol).value_or(-1);
            if (symbol.storage != Storage::Out || symbol.name.startsWith("gl_") || placed != (location >= 0))
                continue;
            auto slot = static_cast<size_t>(std::clamp<double>(location, 0, mostSlots));
            for (int element = 0; element < std::clamp(symbol.type.arraySize, 1, mostSlots); ++element) {
                while (!placed && taken.contains(slot))
                    ++slot;
                taken.insert(slot);
                const bool isArray = symbol.type.arraySize != 0;
                const QString name = symbol.name + (isArray ? QString("[%1]").arg(element) : QString());
                if (isArray ? mentionsElement(fragment, index, element)
                            : std::ranges::count(fragment.stream.tokens, QStringView(name), &Token::text) > 1)
                    outputs.push_back({asWritten(name), name, fragment.locate(symbol.token), slot});
                ++slot;
            }
        }
    }
    return outputs;
}

} // namespace lambent::glsl
