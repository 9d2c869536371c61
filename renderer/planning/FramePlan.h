#pragma once

#include "programs/Build.h"
#include "programs/ScenePrograms.h"

#include <QSize>

namespace lambent {

/// A target or a storage buffer as one pass has left it. Each pass that writes it makes a new version, so what
/// a pass reads never changes under it, and the probe can look at any pass afterward.
struct TargetVersion {
    static constexpr int startOfFrame = -1;

    QString name;              ///< For a storage buffer, bufferTargetOf() its block.
    int writer = startOfFrame; ///< An index into FramePlan::passes.

    auto operator<=>(const TargetVersion& other) const
    {
        return std::pair(writer, name.compare(other.name)) <=> std::pair(other.writer, 0);
    }
    bool operator==(const TargetVersion&) const = default;
};

QString bufferTargetOf(const QString& block);
QSize sizeOf(const Target& target, QSize picture);

/// How a sampler or an image reads a target. A target that the plan does not have reads black.
struct TargetRead {
    TargetVersion version;
    Wrap wrap = Wrap::Clamp;
    Filter filter = Filter::Linear;
    bool compares = false;
};

/// A RenderState in which nothing is left open.
struct DrawState {
    Blend blend = Blend::None;
    Cull cull = Cull::None;
    bool depthTest = false;
    bool depthWrite = false;

    /// Whether only the nearest of its fragments counts.
    bool isSolid() const { return blend == Blend::None && depthTest && depthWrite; }
    bool operator==(const DrawState&) const = default;
};

/// What one program draws in one pass.
struct DrawPlan {
    size_t program = 0; ///< An index into Build::programs.
    ProgramPlace place;
    bool coversView = false;
    DrawState state;
    ProgramValues values;                     ///< Its textures are pictures only.
    std::map<QString, TargetRead> reads;      ///< By the name of the sampler or image.
    std::map<QString, QString> stores;        ///< The target of each image that it writes.
    std::map<QString, TargetVersion> buffers; ///< By the block's name, as they are before the pass.
};

struct PassPlan {
    Pass settings; ///< The pass that only draws the background has no name.
    QString key;   ///< Such as "passes.2". It is empty for a pass that the scene does not list.
    std::vector<DrawPlan> draws;
    // What it writes, each as it is before the pass.
    std::vector<TargetVersion> colors;
    std::optional<TargetVersion> depth;
    std::vector<TargetVersion> buffers;
    std::optional<int> shadowLight; ///< The light that its shaders' light matrix belongs to.

    bool drawsBackdrop = false;
    bool overwritesAll = false;  ///< Nothing shows of what its targets held.
    bool followsPicture = false; ///< It writes the picture, or reads something that has been made from it.
    bool feedsNextFrame = false;

    /// The colors, and then the depth.
    std::vector<TargetVersion> targets() const;
    bool writes(const QString& name) const;
    /// Every version that it depends on, including those that it draws over.
    std::vector<TargetVersion> inputs() const;
    /// The index of the draw that has this part of an object, if any has.
    std::optional<size_t> drawOf(int object, const QString& material) const;
};

/// All that FrameRenderer needs to know about how a scene is drawn.
struct FramePlan {
    std::map<QString, Target> targets; ///< With the picture, a sketch's buffers and unnamed depth buffers.
    std::map<QString, StorageBuffer> buffers; ///< By the block's name.
    std::vector<PassPlan> passes;             ///< In the order in which they run.
    /// What casts the library's shadows: the main pass, even if it is switched off, with the objects of other
    /// opaque passes too.
    PassPlan casters;
    Diagnostics diagnostics;

    /// The last pass alone touches the picture, and nothing else depends on the picture's size but what is
    /// kept. So that pass can be drawn coarsely or in bands, with no copy of the picture.
    bool isDirect = false;
    bool keepsFrames = false;
    /// The passes up to this one can draw into a multisampled picture. It is -1 if antialiasing cannot help.
    int lastSampledPass = -1;

    std::optional<size_t> indexOf(const QString& pass) const;
    /// The version that the frame ends with.
    TargetVersion last(const QString& name) const;
    /// The size that a pass draws at.
    QSize sizeOf(const PassPlan& pass, QSize picture) const;
    bool reads(const QString& name) const;
};

/// Turns a scene into passes, and wires them by name. A sketch's buffers, and its wish for the frame before,
/// become passes and targets here. It makes no GL call, and is cheap enough to run for every frame. A plan
/// whose diagnostics hold errors cannot be drawn.
FramePlan planFrame(const Scene& scene, const BuildReport& build);

} // namespace lambent
