#include "coding/LanguageService.h"

namespace lambent {

LanguageService::LanguageService(const Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace)
{
    constexpr uint stack = 16 << 20; // The parser goes a thousand brackets deep.
    m_pool.setMaxThreadCount(1);
    m_pool.setStackSize(stack);
    m_pool.setExpiryTimeout(-1);
    connect(&workspace.document.sources(), &SourceSet::textChanged, this, [this] { ++m_edits; });
    connect(&workspace.document, &Document::opened, this, [this] { ++m_edits; });
}

language::Project LanguageService::present() const
{
    const Scene& scene = m_workspace.document.scene();
    const SharedSource& built = m_workspace.preview.latestBuild().source;
    language::Project project{m_workspace.document.sources().texts(), scene.shaders, scene.sketch,
                              scene.dialect.value_or(built ? built->dialect : Dialect::Core)};
    if (built && project.paths[Stage::Vertex].isEmpty())
        project.paths[Stage::Vertex] = built->paths[Stage::Vertex];
    return project;
}

language::CodeModel& LanguageService::modelOf(const language::Project& project)
{
    if (!m_model || m_model->project() != project)
        m_model.emplace(project);
    return *m_model;
}

} // namespace lambent
