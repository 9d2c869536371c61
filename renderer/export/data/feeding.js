// Works out each uniform from the value that was recorded at time 0, and the rule by which it changes.

const [MODEL, WORLD, VIEW] = [0, 1, 2];

const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const scaled = (v, length) => v.map(part => part * length / (Math.hypot(...v) || 1));
const turn = degrees => new DOMMatrix().rotateAxisAngle(0, 1, 0, degrees);

function viewMatrix(eye, target) {
    const back = scaled(eye.map((part, i) => part - target[i]), 1);
    const isVertical = Math.hypot(back[0], back[2]) < 1e-6;
    const right = scaled(cross(isVertical ? [0, 0, -back[1]] : [0, 1, 0], back), 1);
    return new DOMMatrix([...right, 0, ...cross(back, right), 0, ...back, 0, ...eye, 1]).inverse();
}

// The matrices that lead from model to world, view and clip space, for one draw at one moment.
class Spaces {
    constructor(draw, page, eye, time) {
        const atRest = new DOMMatrix(draw.numbers.modelMatrix);
        const center = new DOMMatrix().translate(atRest.m41, atRest.m42, atRest.m43);
        const spun = center.multiply(turn(draw.spin * time)).multiply(center.inverse()).multiply(atRest);
        this.steps = [spun, viewMatrix(eye, page.target), new DOMMatrix(draw.numbers.projectionMatrix)];
    }

    between(from, to) {
        if (from > to)
            return this.between(to, from).inverse();
        return this.steps.slice(from, to).reduce((sofar, step) => step.multiply(sofar), new DOMMatrix());
    }
}

function matrixBy(rule, recorded, spaces) {
    const all = spaces.between(rule.from, rule.to).toFloat32Array();
    const side = Math.round(Math.sqrt(recorded.length));
    const entry = (column, row) => rule.transposed ? all[4 * row + column] : all[4 * column + row];
    // A model that is squashed flat has no inverse.
    return all.some(Number.isNaN) ? recorded : recorded.map((_, i) => entry(Math.floor(i / side), i % side));
}

// Back from its space at time 0, along with what it is fixed to, and into its space again.
function vectorBy(rule, recorded, moment) {
    const {spaces, spacesAtRest, model, modelAtRest, time} = moment;
    const carried = model.between(rule.fixedTo, WORLD)
                        .multiply(turn(rule.orbit * time))
                        .multiply(modelAtRest.between(WORLD, rule.fixedTo));
    const whole =
        spaces.between(WORLD, rule.space).multiply(carried).multiply(spacesAtRest.between(rule.space, WORLD));
    const [x, y, z = 0] = recorded;
    const moved = whole.transformPoint({x, y, z, w: rule.kind === "point" ? 1 : 0});
    const vector = [moved.x, moved.y, moved.z];
    return [
        ...(rule.kind === "point" ? vector : scaled(vector, Math.hypot(x, y, z))), ...recorded.slice(3)
    ].slice(0, recorded.length);
}

function valueBy(rule, recorded, moment) {
    const {time, mouse} = moment;
    const fitted = values => values.slice(0, recorded.length).map(value => value * rule.scale);
    switch (rule.kind) {
    case "matrix":
        return matrixBy(rule, recorded, moment.spaces);
    case "time":
        return recorded.map(() => time * rule.scale);
    case "frame":
        return recorded.map(() => Math.floor(time * 60));
    case "date":
        return [...recorded.slice(0, 3), recorded[3] + time];
    case "mouse":
        return fitted([...mouse.hover, 0, 0]);
    case "mouseFraction":
        return fitted([...mouse.fraction, 0, 0]);
    case "drag":
        return fitted(mouse.drag);
    default:
        return vectorBy(rule, recorded, moment);
    }
}

// Gives a function from a uniform's name to its numbers. `state` has the eye, the time, the mouse and the
// sliders' values.
function feeder(page, draw, state) {
    const model = page.draws[0];
    const moment = {
        ...state,
        spaces: new Spaces(draw, page, state.eye, state.time),
        spacesAtRest: new Spaces(draw, page, page.eye, 0),
        model: new Spaces(model, page, state.eye, state.time),
        modelAtRest: new Spaces(model, page, page.eye, 0),
    };
    return name => {
        const recorded = draw.numbers[name];
        // The model's material is not the floor's.
        if (state.chosen.has(name) && String(recorded) === String(model.numbers[name]))
            return state.chosen.get(name);
        return recorded && Object.hasOwn(page.rules, name) ? valueBy(page.rules[name], recorded, moment)
                                                           : recorded;
    };
}
