#include "binding/Vocabulary.h"

#include "base/Files.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lambent::binding {
namespace {

struct Term {
    QStringList ideas;
    bool negated = false;
    bool inParents = false;
};

struct Rule {
    Meaning meaning = Meaning::Control;
    std::vector<Term> terms;
    bool isGuess = false;
    std::vector<double> start;
};

struct Vocabulary {
    QHash<QString, QSet<QString>> ideas; ///< By word.
    std::vector<Rule> rules;
};

Rule parseRule(const QJsonArray& entry)
{
    Rule rule{static_cast<Meaning>(meaningKeys().indexOf(entry[0].toString()))};
    Q_ASSERT(meaningKeys().contains(entry[0].toString()));
    for (QString term : entry[1].toString().split(' ')) {
        const bool negated = term.contains('!');
        const bool inParents = term.contains('^');
        rule.terms.push_back({term.remove('!').remove('^').split('|'), negated, inParents});
    }
    rule.isGuess = entry.last() == "guess";
    if (entry.at(2).isDouble())
        rule.start = {entry.at(2).toDouble()};
    for (const auto& component : entry.at(2).toArray())
        rule.start.push_back(component.toDouble());
    return rule;
}

const Vocabulary& vocabulary()
{
    static const Vocabulary loaded = [] {
        const QJsonDocument json =
            QJsonDocument::fromJson(readFile(":/renderer/glsl/binding/data/vocabulary.json", megabyte));
        Vocabulary all;
        const QJsonObject words = json["words"].toObject();
        for (auto idea = words.begin(); idea != words.end(); ++idea)
            for (const QString& word : idea->toString().split(' '))
                all.ideas[word] << idea.key();
        for (const auto& entry : json["rules"].toArray())
            all.rules.push_back(parseRule(entry.toArray()));
        return all;
    }();
    return loaded;
}

/// At underscores, digits and changes of case: "uMVMatrix2" is u, mv, matrix and 2.
QStringList chunksOf(QStringView name)
{
    QStringList chunks{{}};
    for (qsizetype i = 0; i < name.size(); ++i) {
        const QChar before = i > 0 ? name[i - 1] : QChar();
        const bool lowerFollows = i + 1 < name.size() && name[i + 1].isLower();
        if (name[i] == '_' || name[i].isDigit() != before.isDigit() ||
            (name[i].isUpper() && (before.isLower() || lowerFollows)))
            chunks << QString();
        if (name[i] != '_')
            chunks.last() += name[i].toLower();
    }
    chunks.removeAll({});
    return chunks;
}

QSet<QString> ideasOf(const QString& word)
{
    const auto& ideas = vocabulary().ideas;
    constexpr int shortestPlural = 3;
    return ideas.value(word, word.endsWith('s') && word.size() >= shortestPlural ? ideas.value(word.chopped(1))
                                                                                 : QSet<QString>());
}

/// Words that were run together, as in "lightpos" or "umvmatrix". Empty unless they make up all of the chunk.
QStringList takeApart(const QString& chunk, bool atStart)
{
    constexpr int shortest = 3;
    constexpr int longestChunk = 40;
    if (!ideasOf(chunk).isEmpty() && (atStart || chunk.size() >= shortest || chunk == "uv"))
        return {chunk};
    for (qsizetype length = chunk.size() - 2; length > 0 && chunk.size() <= longestChunk; --length) {
        const QString head = chunk.left(length);
        const bool isPrefix = atStart && length <= shortest && std::ranges::all_of(head, [](QChar c) {
                                  return QStringView(u"auimvpwg").contains(c);
                              });
        if (!isPrefix && ((length < shortest && head != "to") || ideasOf(head).isEmpty()))
            continue;
        if (const QStringList rest = takeApart(chunk.mid(length), false); !rest.isEmpty())
            return QStringList{head} + rest;
    }
    return {};
}

QSet<QString> traitsOf(const glsl::Input& input, const Name& name)
{
    const glsl::Type& type = input.type;
    const std::initializer_list<std::pair<bool, const char*>> traits{
        {input.kind == glsl::InputKind::Varying, "#varying"},
        {!input.parentTypes.isEmpty(), "#member"},
        {name.number().has_value(), "#numbered"},
        {!name.strangers().isEmpty(), "#strange"},
        {type == glsl::Type{glsl::BaseType::Bool}, "#switch"},
        {type == glsl::Type{glsl::BaseType::Int}, "#whole"},
        {type == glsl::Type{glsl::BaseType::Float}, "#scalar"},
        {type.rows == 2, "#vec2"},
        {type.rows == 4, "#vec4"},
        {type.rows >= 3 && type.columns == 1, "#vector"},
        {type.name == "samplerCube", "#cube"},
        {type.name.endsWith("Shadow"), "#shadow"}};
    QSet<QString> found;
    for (const auto& [holds, trait] : traits)
        if (holds)
            found << trait;
    return found;
}

} // namespace

Name::Name(const QString& identifier)
{
    for (const QString& chunk : chunksOf(identifier)) {
        if (chunk.front().isDigit()) {
            m_number = m_number.value_or(chunk.toInt());
            continue;
        }
        const QStringList words = takeApart(chunk, true);
        for (const QString& word : words.isEmpty() ? QStringList{chunk} : words) {
            const bool afterDirection = !m_words.empty() && m_words.back().contains("direction");
            QSet<QString>& ideas = m_words.emplace_back(ideasOf(word));
            if (ideas.isEmpty())
                m_strangers << word;
            if (afterDirection && ideas.contains("light")) // As in dirLight.
                ideas << "directional";
            ideas << '=' + word;
        }
    }
}

bool Name::has(const QString& idea) const
{
    return std::ranges::any_of(m_words, [&idea](const QSet<QString>& ideas) { return ideas.contains(idea); });
}

Reading readName(const glsl::Input& input)
{
    QStringList parts = input.name.split('.');
    Reading reading{Name(parts.takeLast())};
    if (input.kind == glsl::InputKind::Uniform)
        for (const QString& parent : parts + input.parentTypes)
            for (const Name name(parent); const QSet<QString>& ideas : name.words())
                reading.around += ideas;
    QSet<QString> own = traitsOf(input, reading.name);
    for (const QSet<QString>& ideas : reading.name.words())
        own += ideas;

    const auto holds = [&](const Term& term) {
        return term.negated != std::ranges::any_of(term.ideas, [&](const QString& idea) {
                   return own.contains(idea) || (term.inParents && reading.around.contains(idea));
               });
    };
    for (const Rule& rule : vocabulary().rules) {
        if (!input.takes(rule.meaning) || !std::ranges::all_of(rule.terms, holds))
            continue;
        // A word too many may name the light, as in keyLightColor. In rimColor it may change everything.
        const bool tolerant = (infoOf(rule.meaning).is(MeaningInfo::OfLight) && reading.mentions("light")) ||
                              rule.meaning == Meaning::Control;
        reading.meaning = rule.meaning;
        reading.isGuess = rule.isGuess || (!tolerant && !reading.name.strangers().isEmpty());
        reading.start = rule.start;
        break;
    }
    return reading;
}

} // namespace lambent::binding
