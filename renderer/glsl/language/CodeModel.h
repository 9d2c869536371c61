#pragma once

#include "base/Dialect.h"
#include "base/Stage.h"
#include "syntax/Sources.h"
#include "syntax/Unit.h"

#include <map>

namespace lambent::language {

using glsl::Index;

/// The shaders of a scene, as they are being typed.
struct Project {
    glsl::Sources sources;
    ShaderPaths paths;
    SketchPaths sketch;
    Dialect dialect = Dialect::Core;
    std::vector<ShaderPaths> others; ///< The other programs that the file being edited belongs to.

    bool operator==(const Project&) const = default;
};

struct TextEdit {
    Location span;
    QString text;
};

/// Edits to make together or, if there are none, why not.
struct Change {
    std::vector<TextEdit> edits;
    QString refusal;
};

/// One stage as it is written, with its dialect's declarations, and ways to find things in it.
class StageModel {
public:
    StageModel(Stage stage, glsl::Unit unit);

    Stage stage() const { return m_stage; }
    const glsl::Unit& unit() const { return m_unit; }

    /// The first token at that place or after it. It may be one past the last.
    Index tokenFrom(const Location& place) const;
    /// The declaration of that name which the token sees; -1 if there is none.
    Index lookUp(QStringView name, Index token) const;
    std::vector<Index> symbolsNamed(QStringView name) const;
    /// The symbol that the parser has found the token to use or declare; -1 if none.
    Index symbolAt(Index token) const { return m_symbolOfToken.value(token, -1); }
    /// The type of the operand that ends with that token.
    glsl::Type typeEndingAt(Index token) const;

private:
    struct Placed {
        std::tuple<int, int, int> place; ///< File, line and column.
        Index token;

        auto operator<=>(const Placed&) const = default;
    };

    Stage m_stage;
    glsl::Unit m_unit;
    std::vector<Placed> m_places;
    QMultiHash<QString, Index> m_symbolsByName;
    QHash<Index, Index> m_symbolOfToken;
    QHash<Index, Index> m_nodeEndingAt;
};

/// Reads a project's files when they are first asked for. For one thread at a time.
class CodeModel {
public:
    explicit CodeModel(Project project) : m_project(std::move(project)) {}

    const Project& project() const { return m_project; }
    /// The file's own stage, or else the first that includes it, or else the file read alone.
    const StageModel& stageOf(const QString& file);
    std::vector<const StageModel*> stages();

    /// The tokens as they stand in the file, with directives and switched-off branches.
    const std::vector<glsl::Token>& tokensOf(const QString& file);
    /// How many of them begin before that place.
    size_t countBefore(const Location& place);
    /// The name that the place is in or next to.
    std::optional<size_t> nameAt(const Location& place);
    QString lineAt(const Location& place) const;

private:
    std::vector<std::pair<QString, Stage>> roots() const;
    const StageModel& read(const QString& file, Stage stage);
    QString textOf(const QString& file) const;

    Project m_project;
    std::map<QString, StageModel> m_stages;
    std::map<QString, glsl::TokenStream> m_files;
};

} // namespace lambent::language
