#include "document/AssetStore.h"

#include "opening/Importer.h"

#include <QtConcurrentRun>

namespace lambent {
namespace {

constexpr auto canceledCode = "canceled";

} // namespace

AssetStore::~AssetStore()
{
    for (QFutureWatcher<Asset>* watcher : std::as_const(m_loading))
        watcher->cancel();
}

int AssetStore::percentDone() const
{
    int sum = 0;
    for (const QFutureWatcher<Asset>* watcher : m_loading)
        sum += watcher->progressValue();
    return sum / std::max(static_cast<int>(m_loading.size()), 1);
}

QStringList AssetStore::files() const
{
    QStringList paths;
    for (const auto& [path, kind] : m_wanted)
        paths << path << m_assets.value(path).files;
    return paths;
}

Diagnostics AssetStore::diagnostics() const
{
    Diagnostics all;
    for (const auto& [path, kind] : m_wanted)
        merge(all, m_assets.value(path).diagnostics);
    return all;
}

void AssetStore::follow(const Scene& scene)
{
    const auto wanted = assetsOf(scene);
    if (!std::exchange(m_startingOver, false) && wanted == m_wanted)
        return;
    m_wanted = wanted;
    abandonUnwanted();
    m_assets.removeIf([this](Assets::iterator entry) { return !m_wanted.contains(entry.key()); });
    for (const auto& [path, kind] : m_wanted)
        if (!m_assets.contains(path) && !m_loading.contains(path))
            load(path, kind);
    Q_EMIT changed();
}

void AssetStore::fileChanged(const QString& path)
{
    for (const auto& [source, kind] : m_wanted)
        if (source == path || m_assets.value(source).files.contains(path))
            load(source, kind);
}

void AssetStore::tryOut(const QString& path, AssetKind kind)
{
    m_trial = path;
    abandonUnwanted();
    load(path, kind);
    Q_EMIT changed();
}

void AssetStore::cancel()
{
    m_trial.clear();
    for (const QString& path : loading()) {
        abandon(path);
        finish(path, {.diagnostics = {error({path}, "reading this file was canceled", canceledCode)},
                      .files = {path}});
    }
}

void AssetStore::startOver()
{
    m_trial.clear();
    m_startingOver = true;
    m_assets.removeIf([](Assets::iterator entry) {
        return std::ranges::count(entry->diagnostics, QString(canceledCode), &Diagnostic::code) > 0;
    });
}

void AssetStore::load(const QString& path, AssetKind kind)
{
    abandon(path);
    auto* watcher = m_loading[path] = new QFutureWatcher<Asset>(this);
    connect(watcher, &QFutureWatcherBase::progressValueChanged, this, &AssetStore::progressed);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, path] {
        const Asset asset = watcher->result();
        abandon(path);
        finish(path, asset);
    });
    watcher->setFuture(QtConcurrent::run([path, kind](QPromise<Asset>& promise) {
        promise.setProgressRange(0, 100);
        const auto asset = importApart(path, kind, [&promise](double done) {
            promise.setProgressValue(static_cast<int>(100 * done));
            return !promise.isCanceled();
        });
        if (asset)
            promise.addResult(*asset);
    }));
    Q_EMIT progressed();
}

void AssetStore::abandon(const QString& path)
{
    if (QFutureWatcher<Asset>* watcher = m_loading.take(path)) {
        watcher->disconnect(this);
        watcher->cancel();
        watcher->deleteLater();
        Q_EMIT progressed();
    }
}

void AssetStore::abandonUnwanted()
{
    for (const QString& path : loading())
        if (path != m_trial && !m_wanted.contains(path))
            abandon(path);
}

void AssetStore::finish(const QString& path, Asset asset)
{
    // Like the last good picture: a file that is half written does not take the old model away.
    if (const Asset previous = m_assets.value(path); hasErrors(asset.diagnostics)) {
        asset.mesh = previous.mesh;
        asset.image = previous.image;
        asset.files << previous.files;
        asset.files.removeDuplicates();
    }
    m_assets[path] = asset;
    if (path == m_trial) {
        m_trial.clear();
        Q_EMIT tried(path, asset);
    }
    if (!m_wanted.contains(path))
        m_assets.remove(path);
    Q_EMIT changed();
}

} // namespace lambent
