#pragma once

#include "scene/Property.h"

namespace lambent {

/// Binds fields to a Section. Each call adds a property; the refinements apply to the last one added.
class SectionBuilder {
public:
    SectionBuilder(QString key, QJsonObject& unknown)
    {
        m_section.key = std::move(key);
        m_section.unknown = &unknown;
    }

    template <class T>
    SectionBuilder& add(PropertyKind kind, const char* key, T& field, const char* label, const char* help)
    {
        Property property{{.key = key, .kind = kind, .label = label, .help = help}};
        bind(property, field);
        if (kind == PropertyKind::Color)
            property.info.limits.low = 0;
        m_section.properties.push_back(std::move(property));
        return *this;
    }

    SectionBuilder& limits(float low, float high = Range{}.high)
    {
        return with(&PropertyInfo::limits, Range{low, high});
    }
    SectionBuilder& slider(float low, float high) { return with(&PropertyInfo::slider, Range{low, high}); }
    SectionBuilder& logarithmic() { return with(&PropertyInfo::logarithmic, true); }
    SectionBuilder& wholeNumbers(int count) { return with(&PropertyInfo::wholeNumbers, count); }
    SectionBuilder& choices(const QStringList& names) { return with(&PropertyInfo::choices, names); }
    SectionBuilder& files(const QString& filter) { return with(&PropertyInfo::fileFilter, filter); }
    SectionBuilder& feeds(const QString& uniforms) { return with(&PropertyInfo::feeds, uniforms.split(' ')); }
    SectionBuilder& onlyIf(bool applies) { return with(&PropertyInfo::applies, applies); }
    SectionBuilder& onlyIfRead() { return with(&PropertyInfo::hidesIfUnread, true); }
    SectionBuilder& initially(const PropertyValue& value) { return with(&PropertyInfo::initial, value); }

    /// Files leave it out while it has this value.
    template <class T>
    SectionBuilder& usually(T value)
    {
        Property unbound;
        bind(unbound, value);
        return with(&PropertyInfo::usual, unbound.get());
    }

    SectionBuilder& child(Section section)
    {
        m_section.children.push_back(std::move(section));
        return *this;
    }

    SectionBuilder& uniforms(UniformValues& values)
    {
        m_section.uniforms = &values;
        return *this;
    }

    Section take() { return std::move(m_section); }

private:
    template <class T>
    SectionBuilder& with(T PropertyInfo::* member, const T& value)
    {
        m_section.properties.back().info.*member = value;
        return *this;
    }

    template <class T>
    static void bind(Property& property, T& field)
    {
        using Stored = std::conditional_t<std::is_enum_v<T>, int, T>;
        property.get = [&field] { return PropertyValue(static_cast<Stored>(field)); };
        property.set = [&field](const PropertyValue& value) {
            field = static_cast<T>(std::get<Stored>(value));
        };
    }

    template <class T>
    static void bind(Property& property, std::optional<T>& field)
    {
        property.get = [&field] { return field ? PropertyValue(*field) : PropertyValue(); };
        property.set = [&field](const PropertyValue& value) {
            field = std::holds_alternative<T>(value) ? std::optional(std::get<T>(value)) : std::nullopt;
        };
    }

    /// A choice whose first entry stands for none.
    template <class T>
        requires std::is_enum_v<T>
    static void bind(Property& property, std::optional<T>& field)
    {
        property.get = [&field] { return PropertyValue(field ? static_cast<int>(*field) + 1 : 0); };
        property.set = [&field](const PropertyValue& value) {
            const int index = std::get<int>(value);
            field = index > 0 ? std::optional(static_cast<T>(index - 1)) : std::nullopt;
        };
    }

    Section m_section;
};

/// `describeItem(key, item)` gives the section of one item.
template <class T, class Describe>
Section describeList(const QString& key, std::vector<T>& items, int capacity, Describe describeItem)
{
    Section list{.key = key, .form = Section::Form::List, .capacity = capacity};
    for (T& item : items)
        list.children.push_back(describeItem(QString::number(list.children.size()), item));
    list.clear = [&items] { items.clear(); };
    list.append = [&items, describeItem](const QString& index) {
        return describeItem(index, items.emplace_back());
    };
    return list;
}

template <class T, class Describe>
Section describeMap(const QString& key, std::map<QString, T>& items, int capacity, Describe describeItem)
{
    Section map{.key = key, .form = Section::Form::Map, .capacity = capacity};
    for (auto& [name, item] : items)
        map.children.push_back(describeItem(name, item));
    map.clear = [&items] { items.clear(); };
    map.append = [&items, describeItem](const QString& name) { return describeItem(name, items[name]); };
    return map;
}

} // namespace lambent
