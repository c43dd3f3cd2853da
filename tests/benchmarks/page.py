"""The page's figures."""

import statistics

from tests.support.browser import chromium, file_server, open_island
from tests.support.crowd import write_crowded_site

# With no GPU, drawing would swamp the measure. The calls that draw are made to do nothing; every
# other WebGL call, and all of three.js, still runs.
WITHOUT_DRAWING = """() => {
    const gl = document.querySelector("#theatre canvas").getContext("webgl2");
    const draws = ["drawElements", "drawArrays", "drawElementsInstanced", "drawArraysInstanced"];
    for (const name of [...draws, "clear", "blitFramebuffer"]) gl[name] = () => {};
    Object.assign(gl.getExtension("WEBGL_multi_draw") ?? {}, { multiDrawElementsWEBGL() {} });
    // Waits for the frames that were really drawn, which would go on using both cores.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}"""
FROM_THE_START = """async (lens) => {
    if (lens) village.look(...lens);
    await village.seek(0);
}"""
FRAMES = """async (count) => {
    const times = [];
    for (let frame = 0; frame < count; frame++) {
        await village.step(1 / 60);
        village.draw();
        times.push(village.stats().scriptMs);
        await new Promise((resolve) => setTimeout(resolve, 8));
    }
    return times.slice(200);
}"""
LENSES = {"overview": None, "in the crowd": [[2.5, 1.7, 7.6], [-1.5, 1, -7], 70]}


def crowded_page(folder):
    """40 actors and 60 containers on the default tier."""
    write_crowded_site(folder, containers=60)
    with file_server(folder) as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        open_island(page, f"{url}/?debug")
        page.evaluate(WITHOUT_DRAWING)
        for name, lens in LENSES.items():
            page.evaluate(FROM_THE_START, lens)
            yield (
                f"Script a frame, {name}, mean",
                statistics.mean(page.evaluate(FRAMES, 600)),
                "ms",
                2,
            )
