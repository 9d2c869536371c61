#include "passes/Batches.h"

namespace lambent {
namespace {

/// From here up, a part that blends is drawn as solid, so that its opaque texels hide each other.
constexpr float nearlyOpaque = 0.998F;

class Sorter {
public:
    Sorter(const ReadyPass& pass, const glm::mat4& view)
        : m_view(view), m_isFromLight(pass.eye.has_value()),
          m_canBlend(pass.plan.colors.size() == 1 && !pass.eye &&
                     (pass.plan.settings.isMain() || pass.plan.writes(sceneColor)))
    {
    }

    void add(ReadyDraw& draw)
    {
        Batch solid{&draw, {}, draw.plan.state};
        for (Object object : draw.objects) {
            std::vector<Object::Look> looks = std::exchange(object.looks, {});
            for (Object::Look& look : looks)
                look.cull = !look.drawn->values.doubleSided && canCull(draw, object) ? Cull::Back : Cull::None;
            if (draw.plan.state.blend != Blend::None && !draw.plan.coversView) {
                addBlendedObject(draw, object, looks);
                continue;
            }
            std::vector<Object::Look> solidLooks;
            for (const Object::Look& look : looks)
                if (const std::optional<Object::Look> rest = takeBlendedShare(draw, object, look))
                    solidLooks.push_back(*rest);
            object.looks = std::move(solidLooks);
            if (!object.looks.empty())
                solid.objects.push_back(std::move(object));
        }
        if (!solid.objects.empty())
            m_batches.push_back(std::move(solid));
    }

    /// Neighbors that differ only in their parts become one batch, since each batch waits for the driver.
    std::vector<Batch> take()
    {
        const size_t solid = m_batches.size();
        for (auto& [z, batch] : m_blended) {
            Batch* last = m_batches.size() > solid ? &m_batches.back() : nullptr;
            if (last && last->draw == batch.draw && last->state == batch.state &&
                last->objects.front().index == batch.objects.front().index)
                std::ranges::copy(batch.objects.front().looks, std::back_inserter(last->objects.front().looks));
            else
                m_batches.push_back(std::move(batch));
        }
        return std::move(m_batches);
    }

private:
    /// Later stages make triangles of their own, which may be wound either way.
    bool canCull(const ReadyDraw& draw, const Object& object) const
    {
        return draw.plan.state.cull == Cull::None && !m_isFromLight && !object.mesh->bounds().isEmpty() &&
               object.mesh->mesh().parts.front().corners == 3 &&
               draw.source.lastBeforeFragment().stage == Stage::Vertex;
    }

    float depthOf(const Object& object, const Bounds& bounds) const
    {
        // The floor lies under the rest, wherever its middle is.
        return object.index == floorIndex
                   ? std::numeric_limits<float>::lowest()
                   : (m_view * object.matrix * glm::vec4(bounds.isEmpty() ? glm::vec3(0) : bounds.center(), 1))
                         .z;
    }

    /// The far side of a closed shape is its back faces, so those go first.
    static std::vector<Cull> sidesOf(const ReadyDraw& draw, const Object& object, Cull cull)
    {
        const bool splits =
            cull == Cull::None && draw.plan.state.cull == Cull::None && !object.mesh->bounds().isEmpty() &&
            object.mesh->mesh().parts.front().corners == 3 && !draw.source.stages[Stage::Geometry];
        return splits ? std::vector{Cull::Front, Cull::Back} : std::vector{cull};
    }

    /// The program blends by itself, so its own alpha counts.
    void addBlendedObject(ReadyDraw& draw, Object object, const std::vector<Object::Look>& looks)
    {
        const DrawState& state = draw.plan.state;
        const bool isOrdered = state.blend == Blend::Alpha || state.blend == Blend::Premultiplied;
        for (const Cull side : isOrdered ? sidesOf(draw, object, Cull::None) : std::vector{Cull::None}) {
            for (Object::Look look : looks) {
                if (side == Cull::Front && look.cull == Cull::Back)
                    continue;
                look.cull = side == Cull::None ? look.cull : side;
                look.opacities.x *= look.drawn->values.alphaMode == AlphaMode::Blend ? 0 : 1;
                object.looks.push_back(look);
            }
        }
        const float z = depthOf(object, object.mesh->bounds());
        m_blended.emplace(z, Batch{&draw, {std::move(object)}, state});
    }

    /// Returns what is left to draw as solid.
    std::optional<Object::Look> takeBlendedShare(ReadyDraw& draw, Object object, Object::Look look)
    {
        const Material& material = look.drawn->values;
        const bool fades = material.alphaMode == AlphaMode::Blend && draw.source.cutsOut;
        const bool transmits = material.transmission > 0 && draw.source.reads.has("lambentTransmissionDraw");
        if (!m_canBlend || !(fades || transmits))
            return look;
        const float z = depthOf(object, object.mesh->boundsOf(look.part));
        const bool mayBeSolid = !transmits && material.opacity >= nearlyOpaque;
        const auto addDraw = [&](Cull side, Blend blend, OpacityUse use, TransmissionDraw step) {
            object.looks = {{look.part, look.drawn, side,
                             fades ? glm::vec2(0, mayBeSolid ? nearlyOpaque : 2) : look.opacities,
                             fades ? use : OpacityUse::Nothing, step}};
            DrawState state = draw.plan.state;
            state.blend = blend;
            // A pane's far triangles would otherwise add their reflections over its near ones.
            state.depthWrite &= transmits && !fades;
            m_blended.emplace(z, Batch{&draw, {object}, state});
        };
        for (const Cull side : sidesOf(draw, object, look.cull)) {
            if (transmits)
                addDraw(side, Blend::Multiply, OpacityUse::FadesTint, TransmissionDraw::Tint);
            addDraw(side, transmits ? Blend::Add : Blend::Alpha, OpacityUse::AsAlpha,
                    transmits ? TransmissionDraw::Color : TransmissionDraw::Whole);
        }
        look.opacities.x = nearlyOpaque;
        return mayBeSolid ? std::optional(look) : std::nullopt;
    }

    glm::mat4 m_view;
    bool m_isFromLight;
    bool m_canBlend; ///< Blending would spoil a G-buffer's normals and positions.
    std::vector<Batch> m_batches;
    std::multimap<float, Batch> m_blended;
};

} // namespace

std::vector<Batch> batchesOf(ReadyPass& pass, const glm::mat4& view)
{
    Sorter sorter(pass, view);
    for (ReadyDraw& draw : pass.draws)
        sorter.add(draw);
    return sorter.take();
}

} // namespace lambent
