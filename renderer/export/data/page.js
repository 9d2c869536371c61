// The page's controls. Every text of the scene's goes in as text, never as markup.

const byId = id => document.getElementById(id);
const make = (tag, properties = {}, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
};

const page = JSON.parse(byId("data").textContent);
const state = {
    eye: page.eye,
    time: 0,
    playing: page.moves && location.hash !== "#paused",
    exposure: page.display.exposure,
    mouse: {fraction: [0.5, 0.5], hover: [page.width / 2, page.height / 2], drag: [0, 0, 0, 0]},
    chosen: new Map(),
};
let painter = null;
let waitingSince = null;

function redraw() {
    if (waitingSince !== null)
        return;
    waitingSince = performance.now();
    requestAnimationFrame(() => {
        state.time += state.playing ? Math.min((performance.now() - waitingSince) / 1000, 0.25) : 0;
        waitingSince = null;
        if (state.playing)
            redraw();
        painter.paint(state);
    });
}

const encoded = x => !page.display.srgb ? x : x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055;
const decoded = x => !page.display.srgb ? x : x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4;

function inputsFor(slider, change) {
    const value = [...slider.value];
    if (slider.kind === "switch")
        return [make("input", {
            type: "checkbox",
            checked: value[0] !== 0,
            oninput: event => change([Number(event.target.checked)])
        })];
    if (slider.kind === "choice") {
        const options = slider.choices.map((text, i) => new Option(text, i, false, i === value[0]));
        return [make("select", {oninput: event => change([event.target.selectedIndex])}, ...options)];
    }
    if (slider.kind === "color") {
        const strength = Math.max(1, ...value.slice(0, 3));
        const hex = value.slice(0, 3).map(
            x => Math.round(255 * encoded(Math.max(x, 0) / strength)).toString(16).padStart(2, "0"));
        const read =
            text => [1, 3, 5].map(at => strength * decoded(parseInt(text.slice(at, at + 2), 16) / 255));
        return [make("input", {
            type: "color",
            value: `#${hex.join("")}`,
            oninput: event => change([...read(event.target.value), ...value.slice(3)])
        })];
    }
    const short = number => String(Number(number.toPrecision(3)));
    const readout = make("output", {}, short(value[0]));
    const ranges = value.map((number, i) => make("input", {
                                 type: "range",
                                 min: slider.low,
                                 max: slider.high,
                                 step: slider.whole ? 1 : "any",
                                 value: number,
                                 oninput: event => {
                                     readout.textContent = short(value[i] = event.target.valueAsNumber);
                                     change(value);
                                 },
                             }));
    return [...ranges, readout];
}

function addSlider(slider, take) {
    const inputs = inputsFor(slider, value => {
        take(value);
        redraw();
    });
    byId("sliders").append(
        make("label", {title: slider.help ?? ""}, make("span", {}, slider.label), ...inputs));
}

function orbit(sideways, upward, closer) {
    const offset = state.eye.map((part, i) => part - page.target[i]);
    const distance = Math.max(Math.hypot(...offset), 1e-3);
    const bearing = Math.atan2(offset[0], offset[2]) - 0.008 * sideways;
    const height = Math.max(-1.55, Math.min(1.55, Math.asin(offset[1] / distance) + 0.008 * upward));
    const from = [Math.sin(bearing) * Math.cos(height), Math.sin(height), Math.cos(bearing) * Math.cos(height)];
    state.eye =
        from.map((part, i) => page.target[i] + part * Math.max(0.2, Math.min(500, distance * 0.88 ** closer)));
    redraw();
}

function followPointer(canvas) {
    let last = null;
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = event => {
        const {mouse} = state;
        mouse.fraction = [event.offsetX / canvas.clientWidth, 1 - event.offsetY / canvas.clientHeight];
        mouse.hover = [mouse.fraction[0] * page.width, mouse.fraction[1] * page.height];
        const isDown = (event.buttons & 1) !== 0;
        const start = isDown && !last ? mouse.hover : mouse.drag.slice(2).map(Math.abs);
        mouse.drag =
            [...(isDown ? mouse.hover : mouse.drag.slice(0, 2)), isDown ? start[0] : -start[0], -start[1]];
        if (event.type === "pointerdown" && event.isTrusted)
            canvas.setPointerCapture(event.pointerId);
        if (isDown && last && page.orbits)
            orbit(event.clientX - last.clientX, event.clientY - last.clientY, 0);
        last = isDown ? event : null;
        if (Object.values(page.rules).some(rule => /mouse|drag/.test(rule.kind)))
            redraw();
    };
    if (!page.orbits)
        return;
    canvas.style.cursor = "grab";
    canvas.onwheel = event => {
        event.preventDefault();
        orbit(0, 0, -Math.sign(event.deltaY));
    };
    canvas.onkeydown = event => {
        const move = {
            ArrowLeft: [-12, 0, 0],
            ArrowRight: [12, 0, 0],
            ArrowUp: [0, -12, 0],
            ArrowDown: [0, 12, 0],
            "+": [0, 0, 1],
            "-": [0, 0, -1]
        }[event.key];
        if (move) {
            event.preventDefault();
            orbit(...move);
        }
    };
}

// After an error, the last shader that worked stays.
function compile() {
    try {
        painter.setShaders(page.stages);
        byId("problems").textContent = "";
    } catch (error) {
        byId("problems").textContent = error.message;
    }
    redraw();
}

function offerSource() {
    let shown = null;
    let pause = 0;
    const stages = page.stages.filter(stage => stage.own !== "");
    const show = stage => {
        shown = stage;
        byId("source").value = stage.own;
        tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", stages[i] === stage));
    };
    const tabs = stages.map(stage => make("button", {onclick: () => show(stage)}, stage.name));
    byId("tabs").append(...tabs);
    show(page.stages[page.shownStage]);
    byId("source").oninput = event => {
        shown.own = event.target.value;
        clearTimeout(pause);
        pause = setTimeout(compile, 150);
    };
}

async function start() {
    const canvas = Object.assign(byId("picture"), {width: page.width, height: page.height});
    byId("title").textContent = page.title;
    byId("description").textContent = page.description;
    offerSource();
    painter = new Painter(canvas, page);
    await painter.load();
    for (const slider of page.sliders)
        addSlider(slider, value => state.chosen.set(slider.uniform, value));
    addSlider({label: "exposure", value: [state.exposure], low: state.exposure - 4, high: state.exposure + 4},
              ([stops]) => state.exposure = stops);
    if (page.moves)
        addSlider({label: "playing", kind: "switch", value: [Number(state.playing)]},
                  ([on]) => state.playing = on !== 0);
    followPointer(canvas);
    compile();
    painter.paint(state);
}

const started = start().catch(error => byId("problems").textContent = error.message);
