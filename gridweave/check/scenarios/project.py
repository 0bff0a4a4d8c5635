"""The plan for a file of a project, with all the project's code that its scenarios need."""

import asyncio
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from gridweave.check.browser.behaviour.experiments import SERVER_RENDERER
from gridweave.check.browser.build import CHECKED, SERVER, Build, PageModule, Surroundings
from gridweave.check.browser.scenario import Around, Part, Scenario
from gridweave.check.code.component import exported_values, resolve_component
from gridweave.check.scenarios import environment
from gridweave.check.scenarios.app import App, Shell, Wirings, route_at
from gridweave.check.scenarios.inputs import Exported, FileInputs, Inputs, Wanted
from gridweave.check.scenarios.kept_inputs import inputs_in_project
from gridweave.check.scenarios.plan import Plan, Subject
from gridweave.check.scenarios.single import checked_module, components_of, subject_of
from gridweave.check.static.analysis import Analysis
from gridweave.check.workspace.assets import server_actions_script
from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.graph import id_of
from gridweave.check.workspace.linking import ProjectLinks
from gridweave.check.workspace.scripts import REQUIRE
from gridweave.check.workspace.tools import ProjectTools
from gridweave.check.workspace.tree import TEST_FILE
from gridweave.check.workspace.vendor import LIBRARIES, PROVIDERS, ROUTER

_MOST_ROUTES = 40
_MOST_STORIES = 12
_MOST_CALLERS = 4
_NOT_FOR_A_PAGE = re.compile(
    r"(?:src/)?(?:pages/(?:api/.*|_document)|app/(?:.*/)?(?:route|icon|apple-icon|\w+-image))\.\w+"
)


class ProjectPlanner:
    """For one file."""

    def __init__(self, analysis: Analysis, tools: ProjectTools, wirings: Wirings) -> None:
        assert isinstance(analysis.links, ProjectLinks) and analysis.syntax
        self._analysis, self._tools, self._syntax, self._links = analysis, tools, analysis.syntax, analysis.links
        self._source, self._graph = analysis.source, analysis.links.graph.copy()
        self._file, self._tree, self._layout = self._graph.file, self._graph.tree, self._graph.layout
        self._own_files = list(self._graph.scripts)
        self.app = App(self._file, self._syntax, self._links.imports, wirings)
        self.prebuilt: Path

    @property
    def has_something_to_run(self) -> bool:
        if not self._source.is_existing or self._file == self.app.entry:
            return True
        if TEST_FILE.search(self._file) or (self._layout.is_next and _NOT_FOR_A_PAGE.fullmatch(self._file)):
            return False
        return self._file.endswith("x") or bool(self._syntax.all("JSXElement", "JSXFragment"))

    async def plan(self) -> Plan:
        app, preview = self.app, self._beside(".preview")
        stories = self._beside(".stories")
        shell = await self._follow(filter(None, [preview, stories]))
        build, inputs, plan = await self._build(shell, ())
        route = await app.route(shell.base)
        has_app = bool(shell.roots) and shell.roots != [self._file]
        arounds: list[Around] = [*["app"] * has_app, *["libraries"] * bool(build.surroundings.libraries), "nothing"]  # type: ignore[list-item]
        is_inside = has_app and (app.is_in_use or app.wrapper)
        around = Scenario(around="app" if is_inside else "nothing", address=route.address, params=route.params)
        subjects = [await self._subject(each, around) for each in components_of(inputs.files[None], self._syntax)]
        if not subjects and not self._source.is_existing:
            subjects = [Subject("", around)]
        given = [*self._stories(stories, around), *self._routes(shell, has_components=bool(subjects))]
        if preview:
            subjects, given = [], [Scenario(name="preview", parts=(Part(module=id_of(preview)),)), *given]
        providers = {
            id_of(name): [Part(module=id_of(name), export=each.export, shape=each.props) for each in file.components]
            for name, file in inputs.files.items()
            if name
        }
        return replace(
            plan,
            subjects=subjects,
            given=given,
            arounds=arounds,
            providers=providers,
            is_a_page=app.is_a_page,
            is_new=self._source.is_new,
        )

    async def plan_with_callers(self, first: Scenario) -> Plan:
        """Runs the files that use it, for the components that cannot run by themselves."""
        callers = [each for each in self.app.ancestors if each.endswith(("x", ".js"))][:_MOST_CALLERS]
        shell = await self._follow(callers)
        _, inputs, plan = await self._build(shell, callers)
        first = first.but(source="app", around="app" if shell.roots else "nothing")
        given = [
            first.but(
                name=f"as used in {name}", parts=(Part(module=id_of(name), export=each.export, shape=each.props),)
            )
            for name in callers
            for each in inputs.files.get(name, FileInputs()).components[-2:]
        ]
        if shell.entry:
            given.append(first.but(name=f"in the app at {first.address}", parts=()))
        return replace(plan, given=given)

    def _beside(self, kind: str) -> str | None:
        stem = re.sub(r"\.\w+$", "", self._file)
        names = (f"{stem}{kind}{suffix}" for suffix in (".tsx", ".jsx", ".ts", ".js"))
        return next((each for each in names if each in self._tree), None) if self._source.is_existing else None

    async def _subject(self, exported: Exported, around: Scenario) -> Subject:
        uses = await self.app.uses(exported.export)
        given = {name: value for use in reversed(uses) for name, value in use.literals.items()}
        if self.app.is_a_page:
            given = {"params": around.params, "searchParams": {}}
        return subject_of(exported, around, self._syntax, has_callers=self.app.is_in_use, given=given)

    def _stories(self, file: str | None, around: Scenario) -> list[Scenario]:
        names = [each for each in glance(self._tree, file).values if each != "default"] if file else []
        parts = [Part(module=id_of(file or ""), export=each) for each in names[:_MOST_STORIES]]
        return [
            around.but(name=f"story {each.export}", parts=(each,), is_story=True, around="nothing") for each in parts
        ]

    def _routes(self, shell: Shell, *, has_components: bool) -> list[Scenario]:
        if not (shell.entry and self.app.is_in_use and self._source.is_existing):
            return []
        paths = self.app.routes_showing(self._source.given.pages if self._source.given else ()) or ["/"] * (
            self._file == shell.entry or (self.app.own.has_outlet and not has_components)
        )
        routes = {(route := route_at(each, shell.base)).address: route.params for each in paths[:_MOST_ROUTES]}
        app = Scenario(source="app", parts=(), has_storage=True)
        return [app.but(name=f"in the app at {address}", address=address, params=routes[address]) for address in routes]

    async def _follow(self, others: Iterable[str]) -> Shell:
        """Takes in these files, the user's request handlers and the app around them all."""
        graph = self._graph
        graph.unfollowed = set()
        self._handlers = environment.handler_files(self._tree) if "msw" in self._layout.installed else []
        for name in (*others, *self._handlers):
            await graph.follow(f"/{name}", self._file)
        exports = [each for each in self._exports if each == "default" or re.match("[A-Z].*[a-z]", each)]
        shell = await self.app.shell([each for each in exports if self._is_a_component(each)])
        graph.unfollowed = shell.unfollowed
        for name in shell.roots:
            await graph.follow(f"/{name}", self._file)
        return shell

    @property
    def _exports(self) -> list[str]:
        return list(exported_values(self._syntax))

    def _is_a_component(self, export: str) -> bool:
        return bool(resolve_component(exported_values(self._syntax)[export], self._syntax))

    async def _build(self, shell: Shell, callers: Iterable[str]) -> tuple[Build, Inputs, Plan]:
        graph, tools = self._graph, self._tools
        inputs = await self._inputs(shell, callers)
        own = await checked_module(self._analysis, inputs.files[None], tools)
        scripts = await asyncio.gather(*(self._module(name, inputs.files[name]) for name in graph.scripts))
        modules = [
            self._linked(own, self._file, shell),
            *(self._linked(each, each.file or "", shell) for each in scripts),
        ]
        modules += [PageModule(key, code) for key, code in graph.assets.items()]

        # A server's packages are not built, so only those that the modules still require are.
        required = {each.links.get(name, name) for each in modules for name in REQUIRE.findall(each.code)}
        libraries = [each for each in LIBRARIES if each in required]
        packages = (required & graph.packages) | {
            "react-dom",
            *[PROVIDERS] * bool(libraries),
            *[ROUTER, SERVER_RENDERER] * self._layout.is_next,
        }
        self.prebuilt = (await graph.vendor.holding(packages, self._links.imports)).folder
        lost = graph.vendor.unbuildable
        modules = [
            replace(each, links={key: SERVER if to in lost else to for key, to in each.links.items()})
            for each in modules
        ]

        surroundings = Surroundings(
            entry=shell.entry and self._id(shell.entry),
            layouts=[id_of(each) for each in shell.layouts],
            places=[id_of(each) for each in self.app.ancestors],
            libraries=libraries,
            handlers=[id_of(each) for each in self._handlers if each != self._file],
            files=environment.static_files(self._tree),
            variables=environment.placeholders(self._tree),
            is_project=True,
            is_next=self._layout.is_next,
        )
        candidates = await tools.tailwind.scan(self._source.for_tools["code"], ()) | self._links.words
        css = await tools.tailwind.build(
            candidates.union(*(each.words for each in graph.scripts.values()))
        ) + tools.linker.css_of(graph)
        build = Build(
            self._source.text,
            modules,
            css,
            sorted(packages - lost),
            inputs.shapes,
            surroundings,
        )
        reason = (
            None
            if own.code or not self._syntax.all("JSXElement")
            else "It awaits at its top level, which only the project's own build can run."
        )
        if not inputs.is_complete:
            reason = "TypeScript did not work out its props in time. Simplify its recursive or very large types."
        if unbuilt := min(lost & packages & self._links.graph.packages, default=None):
            reason = f"{unbuilt} cannot be built for a browser without the project's own tools."
        return build, inputs, Plan(build, candidates=frozenset(candidates), reason=reason)

    async def _inputs(self, shell: Shell, callers: Iterable[str]) -> Inputs:
        scripts, is_next = self._graph.scripts, self._layout.is_next

        def wanted(name: str | None, text: str, *, is_mounted: bool) -> Wanted:
            return Wanted(name, is_mounted, is_next and "async" in text and "use client" not in text[:400])

        asked = [wanted(None, self._source.text, is_mounted=True)]
        asked += [
            wanted(name, each.text, is_mounted=name in callers or "createContext" in each.compiled)
            for name, each in scripts.items()
        ]
        return await inputs_in_project(self._source, self._file, asked, frozenset(shell.untyped), self._tools)

    async def _module(self, name: str, inputs: FileInputs) -> PageModule:
        script = self._graph.scripts[name]
        if self._graph.is_server_actions(name):
            return PageModule(id_of(name), server_actions_script(script.module.exports, "$gw.remote"), name)
        marked = await self._graph.compiler.marked(name, inputs.text) if inputs.text else None
        code, source_map = marked or (script.compiled, script.source_map)
        return PageModule(
            id_of(name),
            code,
            name,
            source_map,
            inputs.shifts if marked else (),
            boundaries=inputs.boundaries,
            usage=inputs.usage,
        )

    def _linked(self, module: PageModule, name: str, shell: Shell) -> PageModule:
        probes = shell.probes.get(name, {})
        probed = {each: self._id(self._layout.find(each, name, self._tree) or "") for each in probes}
        links = self._graph.links.get(name, {}) | probed
        unloadable = {id_of(other) for other, script in self._graph.scripts.items() if script.error}
        is_served = self._layout.is_next and '"use client";' not in module.code
        return replace(
            module,
            is_served=is_served,
            links={key: SERVER if to in unloadable else to for key, to in links.items()},
            probes=probes,
        )

    def _id(self, name: str) -> str:
        return CHECKED if name == self._file else id_of(name)
