#pragma once

#include "assets/Assets.h"

#include <QFutureWatcher>
#include <QMap>

namespace lambent {

/// The models and pictures that a scene names, read by child processes.
class AssetStore : public QObject {
    Q_OBJECT
public:
    ~AssetStore() override;

    const Assets& assets() const { return m_assets; }
    QStringList loading() const { return m_loading.keys(); }
    int percentDone() const;
    QStringList files() const;
    Diagnostics diagnostics() const;

    /// Starts reading what is new, and lets go of what the scene no longer names.
    void follow(const Scene& scene);
    void fileChanged(const QString& path);

    /// Reads a file that the scene does not name yet; tried() tells how it went.
    void tryOut(const QString& path, AssetKind kind);

    /// Gives up all reading. What the scene names gets an error in its place.
    void cancel();
    /// For a scene that is being opened: ends a trial, and lets what was canceled be read again.
    void startOver();

Q_SIGNALS:
    void changed();
    /// Reading a file has begun, advanced or ended.
    void progressed();
    /// The asset is kept if the scene names it by the time this returns.
    void tried(const QString& path, const lambent::Asset& asset);

private:
    void load(const QString& path, AssetKind kind);
    void abandon(const QString& path);
    void abandonUnwanted();
    void finish(const QString& path, Asset asset);

    std::map<QString, AssetKind> m_wanted;
    Assets m_assets;
    QMap<QString, QFutureWatcher<Asset>*> m_loading; ///< Children of this.
    QString m_trial;
    bool m_startingOver = false;
};

} // namespace lambent
