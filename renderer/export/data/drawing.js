// Replays the recorded draws with WebGL 2.

async function inflated(base64) {
    const bytes = Uint8Array.from(atob(base64), character => character.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")))
        .arrayBuffer();
}

class Painter {
    constructor(canvas, page) {
        const gl = canvas.getContext("webgl2", {alpha: false, antialias: false, preserveDrawingBuffer: true});
        if (!gl || !gl.getExtension("EXT_color_buffer_float"))
            throw new Error(
                "This page needs WebGL 2 with floating-point pictures, which this browser does not offer.");
        this.gl = gl;
        this.page = page;
    }

    async load() {
        const {gl, page} = this;
        this.meshes = await Promise.all(page.meshes.map(mesh => this.loadMesh(mesh)));
        this.pictures = await Promise.all(page.pictures.map(picture => this.loadPicture(picture)));
        this.present = this.link(page.present);
        this.backdrop = page.backdrop && this.link(page.backdrop);
        this.noShadows = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, this.noShadows);
        gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.DEPTH_COMPONENT16, 1, 1, 1);
        gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
        this.makeTargets();
    }

    async loadBuffer(target, base64) {
        const [gl, bytes] = [this.gl, await inflated(base64)];
        const buffer = gl.createBuffer();
        gl.bindBuffer(target, buffer);
        gl.bufferData(target, bytes, gl.STATIC_DRAW);
        return buffer;
    }

    async loadMesh(mesh) {
        const arrays = [];
        for (const [number, {components, data}] of Object.entries(mesh.arrays))
            arrays[Number(number)] = {components, buffer: await this.loadBuffer(this.gl.ARRAY_BUFFER, data)};
        return {...mesh, arrays, indices: await this.loadBuffer(this.gl.ELEMENT_ARRAY_BUFFER, mesh.indices)};
    }

    async loadPicture(picture) {
        const [gl, faces] = [this.gl, await Promise.all(picture.faces.map(inflated))];
        const format = [gl.RGBA8, gl.SRGB8_ALPHA8, gl.RGBA16F][picture.format];
        const [type, Numbers] =
            format === gl.RGBA16F ? [gl.HALF_FLOAT, Uint16Array] : [gl.UNSIGNED_BYTE, Uint8Array];
        const target = faces.length > 1 ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
        const texture = gl.createTexture();
        gl.bindTexture(target, texture);
        for (const [i, face] of faces.entries())
            gl.texImage2D(faces.length > 1 ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + i : target, 0, format,
                          picture.width, picture.height, 0, gl.RGBA, type, new Numbers(face));
        gl.generateMipmap(target);
        gl.texParameteri(target, gl.TEXTURE_WRAP_S, picture.wrap);
        gl.texParameteri(target, gl.TEXTURE_WRAP_T, picture.wrapUp);
        gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, picture.shrinking);
        gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, picture.enlarging);
        return {target, texture};
    }

    makeTargets() {
        const {gl, page} = this;
        const samples =
            page.meshes.length > 0
                ? Math.min(4, gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES)[0] ?? 0)
                : 0;
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.sampled = gl.createFramebuffer());
        for (const [attachment, format] of [[gl.COLOR_ATTACHMENT0, gl.RGBA16F],
                                            [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24]]) {
            const buffer = gl.createRenderbuffer();
            gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
            gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, page.width, page.height);
            gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
        }
        this.light = {target: gl.TEXTURE_2D, texture: gl.createTexture()};
        gl.bindTexture(gl.TEXTURE_2D, this.light.texture);
        gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, page.width, page.height);
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.resolved = gl.createFramebuffer());
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.light.texture, 0);
    }

    // Throws the compiler's words.
    link(stages) {
        const gl = this.gl;
        const program = gl.createProgram();
        for (const [i, stage] of stages.entries()) {
            const shader = gl.createShader([gl.VERTEX_SHADER, gl.FRAGMENT_SHADER][i]);
            gl.shaderSource(shader, `${stage.head}#line 1\n${stage.own}`);
            gl.compileShader(shader);
            if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
                throw new Error(gl.getShaderInfoLog(shader)
                                    .replaceAll("ERROR: 0:", () => `${stage.name}, line `)
                                    .replaceAll("\0", ""));
            gl.attachShader(program, shader);
            gl.deleteShader(shader);
        }
        gl.linkProgram(program);
        if (!gl.getProgramParameter(program, gl.LINK_STATUS))
            throw new Error(gl.getProgramInfoLog(program));
        const listed = (count, get) =>
            Array.from({length: gl.getProgramParameter(program, count)}, (_, i) => get.call(gl, program, i));
        const elementsOf = ({name, type, size}) =>
            Array.from({length: size}, (_, i) => ({name: name.replace(/\[0]$/, `[${i}]`), type}));
        return {
            program,
            uniforms: listed(gl.ACTIVE_UNIFORMS, gl.getActiveUniform)
                          .flatMap(elementsOf)
                          .map(one => ({...one, place: gl.getUniformLocation(program, one.name)})),
            attributes: listed(gl.ACTIVE_ATTRIBUTES, gl.getActiveAttrib)
                            .map(({name}) => ({name, place: gl.getAttribLocation(program, name)}))
                            .filter(one => one.place >= 0),
        };
    }

    setShaders(stages) {
        const linked = this.link(stages);
        this.gl.deleteProgram(this.surface?.program ?? null);
        this.surface = linked;
    }

    setNumbers({type, place}, numbers) {
        const gl = this.gl;
        for (const [scalar, suffix] of [["FLOAT", "fv"], ["INT", "iv"], ["BOOL", "iv"],
                                        ["UNSIGNED_INT", "uiv"]])
            if (type === gl[numbers.length > 1 ? `${scalar}_VEC${numbers.length}` : scalar])
                return gl[`uniform${numbers.length}${suffix}`](place, numbers);
        for (const shape of ["2", "3", "4", "2x3", "2x4", "3x2", "3x4", "4x2", "4x3"])
            if (type === gl[`FLOAT_MAT${shape}`])
                gl[`uniformMatrix${shape}fv`](place, false, numbers);
    }

    use(linked, numbersOf, pictureOf) {
        const gl = this.gl;
        gl.useProgram(linked.program);
        let unit = 0;
        for (const uniform of linked.uniforms) {
            const isShadow = uniform.type === gl.SAMPLER_2D_ARRAY_SHADOW;
            const picture =
                isShadow ? {target: gl.TEXTURE_2D_ARRAY, texture: this.noShadows} : pictureOf(uniform.name);
            if (picture) {
                gl.activeTexture(gl.TEXTURE0 + unit);
                gl.bindTexture(picture.target, picture.texture);
                gl.uniform1i(uniform.place, unit++);
            } else if (numbersOf(uniform.name)?.length > 0) {
                this.setNumbers(uniform, numbersOf(uniform.name));
            }
        }
    }

    drawMesh(draw) {
        const [gl, mesh] = [this.gl, this.meshes[draw.mesh]];
        const {colorArray: colors, lastStoredArray: lastUsual} = mesh;
        for (const {name, place} of this.surface.attributes) {
            const source = draw.attributes[name] ??
                           {array: Math.min(place, lastUsual), constant: place === colors ? [1, 1, 1] : []};
            const array = (source.array !== colors || draw.vertexColors) && mesh.arrays[source.array];
            if (array) {
                gl.bindBuffer(gl.ARRAY_BUFFER, array.buffer);
                gl.vertexAttribPointer(place, array.components, gl.FLOAT, false, 0, 0);
                gl.enableVertexAttribArray(place);
            } else {
                gl.vertexAttrib4fv(place, [0, 0, 0, 1].map((usual, i) => source.constant[i] ?? usual));
            }
        }
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
        gl.frontFace(draw.mirrored ? gl.CW : gl.CCW);
        gl.enable(gl.DEPTH_TEST);
        gl.depthFunc(gl.LEQUAL);
        gl.depthMask(draw.writesDepth);
        if (draw.cull > 0) {
            gl.enable(gl.CULL_FACE);
            gl.cullFace(draw.cull === 1 ? gl.BACK : gl.FRONT);
        }
        // None, alpha, add, premultiplied and multiply.
        const factors = [
            [gl.ONE, gl.ZERO], [gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA], [gl.SRC_ALPHA, gl.ONE],
            [gl.ONE, gl.ONE_MINUS_SRC_ALPHA], [gl.DST_COLOR, gl.ZERO]
        ];
        if (draw.blend > 0) {
            gl.enable(gl.BLEND);
            gl.blendFunc(...factors[draw.blend]);
        }
        gl.drawElements(gl.TRIANGLES, draw.count, gl.UNSIGNED_INT, 4 * draw.first);
        gl.depthMask(true);
        [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND].forEach(feature => gl.disable(feature));
        this.surface.attributes.forEach(({place}) => gl.disableVertexAttribArray(place));
    }

    paint(state) {
        const {gl, page} = this;
        const fill = () => gl.drawArrays(gl.TRIANGLES, 0, 3);
        const useFor = (linked, draw) =>
            this.use(linked, feeder(page, draw, state), name => this.pictures[draw.samplers[name]]);
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.sampled);
        gl.viewport(0, 0, page.width, page.height);
        gl.clearBufferfv(gl.COLOR, 0, [...page.background, 1]);
        gl.clear(gl.DEPTH_BUFFER_BIT);
        if (this.backdrop) {
            useFor(this.backdrop, page.draws[0]);
            fill();
        }
        for (const draw of this.surface ? page.draws : []) {
            useFor(this.surface, draw);
            page.meshes.length > 0 ? this.drawMesh(draw) : fill();
        }
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.resolved);
        gl.blitFramebuffer(0, 0, page.width, page.height, 0, 0, page.width, page.height, gl.COLOR_BUFFER_BIT,
                           gl.NEAREST);
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        const display = {...page.display, gain: 2 ** state.exposure};
        this.use(this.present, name => [Number(display[name])], name => name === "picture" && this.light);
        fill();
    }
}
