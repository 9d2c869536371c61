#include "passes/TargetStore.h"

#include "planning/PassChecks.h"

namespace lambent {
namespace {

using Contents = TargetHistory::Contents;

qint64 bytesOfTexture(const gl::TextureLayout& layout)
{
    const qint64 texel = layout.format == GL_RGBA32F ? 16 : layout.format == GL_RGBA16F ? 8 : 4;
    return texel * layout.size.width() * layout.size.height();
}

bool isIdle(const Contents& contents)
{
    return contents.texture.use_count() + contents.buffer.use_count() == 1;
}

int groupsToCover(qint64 invocations, int groupSize)
{
    return static_cast<int>((invocations + groupSize - 1) / groupSize);
}

} // namespace

gl::TextureLayout TargetStore::layoutOf(const QString& target, QSize picture) const
{
    constexpr std::array<GLenum, 4> formats{GL_RGBA16F, GL_RGBA8, GL_RGBA32F, GL_DEPTH24_STENCIL8};
    const Target& planned = m_plan.targets.at(target);
    return {.format = formats[static_cast<size_t>(planned.format)], .size = sizeOf(planned, picture)};
}

const gl::StorageBlock* TargetStore::findBlock(const QString& name) const
{
    const gl::StorageBlock* largest = nullptr;
    for (const ProgramBuild& program : m_build.programs)
        for (const gl::StorageBlock& block : program.program->storageBlocks())
            if (block.name == name && (!largest || block.leastBytes > largest->leastBytes))
                largest = &block;
    return largest;
}

glm::ivec3 TargetStore::groupsOf(const PassPlan& pass, QSize picture) const
{
    constexpr double mostInvocations = 1 << 28;
    const glm::ivec3 each = m_build.programs[pass.draws.front().program].program->groupSize();
    glm::ivec3 groups(pass.settings.groups.value_or(glm::vec3(0)));
    const auto cover = [&](QSize size) {
        groups = {groupsToCover(size.width(), each.x), groupsToCover(size.height(), each.y), 1};
    };
    if (groups.x == 0 && !pass.colors.empty())
        cover(pass.settings.into.isEmpty() ? m_plan.sizeOf(pass, picture)
                                           : layoutOf(pass.settings.into.first(), picture).size);
    // Groups of two dimensions that only fill a buffer, as for a histogram, are meant for what they read.
    for (const auto& [sampler, read] : pass.draws.front().reads) {
        if (groups.x == 0 && each.y > 1 && m_plan.targets.contains(read.version.name))
            cover(layoutOf(read.version.name, picture).size);
    }
    for (const auto& [name, version] : pass.draws.front().buffers) {
        const gl::StorageBlock* block = findBlock(name);
        if (groups.x > 0 || !block || block->columns.empty() || !pass.writes(version.name))
            continue;
        const qint64 count = block->openStride() > 0
                                 ? m_plan.buffers.at(name).count.value_or(0)
                                 : std::ranges::max(block->columns, {}, &gl::StorageBlock::Column::count).count;
        groups = {groupsToCover(count, each.x), 1, 1};
    }
    if (groups.x == 0)
        throw Failure(errorAt(
            pass.key, QString("nothing tells how many groups the pass \"%1\" should run. Give it \"groups\", "
                              "a target to write, or its buffer a \"count\"")
                          .arg(pass.settings.name)));
    const glm::dvec3 all = glm::dvec3(groups) * glm::dvec3(each);
    if (all.x * all.y * all.z > mostInvocations)
        throw Failure(errorAt(
            pass.key + ".groups",
            QString("the pass \"%1\" is past the limit of 268 million invocations").arg(pass.settings.name),
            "limit"));
    return groups;
}

qint64 TargetStore::bytesOf(const QString& block, QSize picture) const
{
    const gl::StorageBlock* declared = findBlock(block);
    if (!declared)
        return sizeof(float);
    const auto writer = std::ranges::find_if(
        m_plan.passes, [&](const PassPlan& pass) { return pass.writes(bufferTargetOf(block)); });
    qint64 count = m_plan.buffers.at(block).count.value_or(0);
    if (count == 0 && declared->openStride() > 0 && writer != m_plan.passes.end()) {
        const glm::ivec3 all =
            groupsOf(*writer, picture) * m_build.programs[writer->draws.front().program].program->groupSize();
        count = qint64{all.x} * all.y * all.z;
    }
    return std::max(declared->leastBytes, declared->openOffset() + count * declared->openStride());
}

qint64 TargetStore::checkSize(QSize picture) const
{
    const int longest = std::min(gl::integer(GL_MAX_TEXTURE_SIZE), maxTargetSide);
    std::map<QString, qint64> bytes;
    for (const auto& [name, target] : m_plan.targets) {
        const gl::TextureLayout layout = layoutOf(name, picture);
        const bool isWritten = m_plan.last(name).writer >= 0;
        if (isWritten && std::max(layout.size.width(), layout.size.height()) > longest)
            throw Failure(errorAt(
                "targets." + name,
                QString("\"%1\" would be larger than the limit of %2 pixels a side").arg(name).arg(longest),
                "limit"));
        bytes[name] = bytesOfTexture(layout);
    }
    qint64 total = 0;
    for (const auto& [name, target] : m_plan.targets)
        total += target.keep ? bytes[name] : 0;
    for (const auto& [name, buffer] : m_plan.buffers) {
        bytes[bufferTargetOf(name)] = bytesOf(name, picture);
        total += needsStart(name) ? bytes[bufferTargetOf(name)] : 0;
    }
    for (const PassPlan& pass :
         std::span(m_plan.passes).first(m_plan.passes.size() - (m_plan.isDirect ? 1 : 0)))
        for (const auto& written : {pass.targets(), pass.buffers})
            for (const TargetVersion& version : written)
                total += bytes[version.name];
    if (total > frameMemoryLimit)
        throw Failure(errorAt(
            "targets",
            QString("what the passes write would take %1 MB for a picture of %2 by %3, and the limit is %4 MB")
                .arg(total >> 20)
                .arg(picture.width())
                .arg(picture.height())
                .arg(frameMemoryLimit >> 20),
            "limit"));
    return total;
}

bool TargetStore::needsStart(const QString& block) const
{
    const TargetVersion start{bufferTargetOf(block)};
    return m_plan.buffers.at(block).keep || std::ranges::any_of(m_plan.passes, [&](const PassPlan& pass) {
               return !pass.writes(start.name) && std::ranges::count(pass.inputs(), start) > 0;
           });
}

bool TargetStore::fitKept(QSize picture) const
{
    bool changed = std::exchange(m_history.size, picture) != picture;
    std::map<TargetVersion, Contents> starts;
    const auto old = [this](const QString& name) {
        const auto found = m_history.versions.find({name});
        return found != m_history.versions.end() ? found->second : Contents();
    };
    for (const auto& [name, target] : m_plan.targets) {
        if (!target.keep)
            continue;
        const gl::SharedTexture before = old(name).texture;
        gl::SharedTexture& texture = starts[{name}].texture = before;
        if (before && before->layout() == layoutOf(name, picture))
            continue;
        m_framebuffer.clear(*(texture = takeTexture(name)));
        if (before && before->layout().isDepth() == texture->layout().isDepth())
            m_framebuffer.copy(*before, *texture);
        changed = true;
    }
    for (const auto& [name, planned] : m_plan.buffers) {
        if (!needsStart(name))
            continue;
        const TargetVersion start{bufferTargetOf(name)};
        // What was kept until now must not stand in for zeros.
        gl::SharedStorage& buffer = starts[start].buffer =
            planned.keep || !m_history.kept.contains(start.name) ? old(start.name).buffer : nullptr;
        if (buffer && buffer->size() == bytesOf(name, picture))
            continue;
        (buffer = takeBuffer(name))->fill(0);
        changed = true;
    }
    std::erase_if(m_history.versions, [](const auto& entry) { return entry.first.writer < 0; });
    m_history.versions.merge(starts);
    if (changed)
        m_history.kept.clear();
    return changed;
}

gl::SharedTexture TargetStore::takeTexture(const QString& target) const
{
    const gl::TextureLayout layout = layoutOf(target, m_history.size);
    for (const Contents& contents : m_history.pool)
        if (contents.texture && isIdle(contents) && contents.texture->layout() == layout)
            return contents.texture;
    return m_history.pool.emplace_back(Contents{gl::makeTexture(layout)}).texture;
}

gl::SharedStorage TargetStore::takeBuffer(const QString& block) const
{
    const qint64 bytes = bytesOf(block, m_history.size);
    for (const Contents& contents : m_history.pool)
        if (contents.buffer && isIdle(contents) && contents.buffer->size() == bytes)
            return contents.buffer;
    return m_history.pool.emplace_back(Contents{.buffer = std::make_shared<const gl::StorageBuffer>(bytes)})
        .buffer;
}

void TargetStore::fill(const gl::Texture& texture, const TargetVersion& before, glm::vec3 background) const
{
    if (const auto found = m_history.versions.find(before); found != m_history.versions.end())
        m_framebuffer.copy(*found->second.texture, texture);
    else
        m_framebuffer.clear(texture, before.name == sceneColor ? glm::vec4(background, 1) : glm::vec4(0));
}

void TargetStore::fill(const gl::StorageBuffer& buffer, const TargetVersion& before) const
{
    const auto found = m_history.versions.find(before);
    found != m_history.versions.end() ? buffer.copyFrom(*found->second.buffer) : buffer.fill(0);
}

void TargetStore::store(const TargetVersion& version, const Contents& contents) const
{
    m_history.versions[version] = contents;
    const auto isKeptBuffer = [&version](const auto& entry) {
        return entry.second.keep && bufferTargetOf(entry.first) == version.name;
    };
    if (contents.texture ? m_plan.targets.at(version.name).keep
                         : std::ranges::any_of(m_plan.buffers, isKeptBuffer))
        m_history.kept[version.name] = contents;
}

void TargetStore::dropIdle() const
{
    std::erase_if(m_history.pool, isIdle);
}

} // namespace lambent
