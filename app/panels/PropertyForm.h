#pragma once

#include "panels/Inspector.h"

namespace lambent {

/// A field for each property of one section of the scene, made from its description. Each field's object name
/// is its path, such as "lights.0.intensity".
class PropertyForm : public QWidget {
public:
    /// If `keys` are given, the form shows only those properties.
    PropertyForm(const Workspace& workspace, QWidget* parent, QStringList keys = {});

    /// Shows the section at `path`, which must be of the kind that it showed before. Hides itself if there is
    /// none.
    void refresh(const Section& root, const QString& path) { refresh(root.section(path), path); }
    /// The same, for a section that stands in for the one at `path`.
    void refresh(const Section* section, const QString& path);

    /// Leaves a property to some other control.
    void omit(const QString& key) { m_omitted << key; }
    /// Shows a property under another label, and hands its edits to `apply` instead of the scene.
    void takeOver(const QString& key, const QString& label, std::function<void(const FieldValue&)> apply)
    {
        m_takenOver[key] = {label, std::move(apply)};
    }
    /// Leaves these out of the built-in choices for a file.
    void omitSources(const QStringList& names) { m_omittedSources = names; }
    /// What an empty source is shown as.
    void setPlaceholder(const QString& text) { m_placeholder = text; }
    /// Hands every edit to `set`, with the property's key, instead of the scene.
    void redirect(std::function<void(const QString&, const PropertyValue&)> set)
    {
        m_redirect = std::move(set);
    }

private:
    Field& fieldFor(const PropertyInfo& info);

    Workspace m_workspace;
    QStringList m_keys;
    QStringList m_omitted;
    QStringList m_omittedSources;
    QString m_placeholder;
    QHash<QString, PropertyValue> m_initials; ///< What an optional property starts at may follow another.
    std::function<void(const QString&, const PropertyValue&)> m_redirect;
    QHash<QString, std::pair<QString, std::function<void(const FieldValue&)>>> m_takenOver;
    QHash<QString, Field*> m_fields;
};

} // namespace lambent
