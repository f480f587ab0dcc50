@import shaderstat.reports.number.Figures
@param shaderstat.reports.html.GpuSection gpu
!{var diff = gpu.comparison().diff(); var panes = gpu.panes();}
@template.report.verdict(gpu = gpu)
@if(!panes.isEmpty())
  <h2>Totals</h2>
  <div class="totals">
    @template.page.table(table = gpu.totals())
  </div>
  <p class="note">The geometric mean weighs every shader alike, and skips those at zero in either run.@if(!gpu.unchanged().isEmpty()) Unchanged: ${gpu.unchanged()}.@endif</p>
@endif
@if(diff.affected() > 0)
  !{var examples = gpu.examples();}
  <h2>Shaders to read first</h2>
  <div class="card examples">
    @for(var example : examples)
      @template.report.example(example = example, mostLines = gpu.mostLines(examples.size()))
    @endfor
  </div>
  <h2>Affected shaders</h2>
  <fieldset class="choice" aria-label="Statistic">
    @for(var pane : panes)
      <button type="button" aria-pressed="${pane.first() ? "true" : "false"}">${pane.statistic()}</button>
    @endfor
  </fieldset>
  @if(gpu.uncharted() > 0)
    <p class="note">${Figures.count(gpu.uncharted(), "more statistic")} left out from here on; choose with <code>--stats</code>.</p>
  @endif
  <div class="charts"></div>
  @for(var pane : panes)
    <template class="pane" data-statistic="${pane.statistic()}">
      @template.page.chart(chart = pane.scatter())
      @template.page.chart(chart = pane.histogram())
    </template>
  @endfor
  @template.report.shaders(gpu = gpu)
  !{var apps = gpu.apps();}
  <h2>Apps</h2>
  <div class="long apps">
    @template.page.table(table = apps.table())
  </div>
  <p class="note">${Figures.grouped(apps.table().rows().size() + apps.leftOut())} of ${Figures.count(diff.apps().size(), "app")} affected.@if(apps.leftOut() > 0) The ${Figures.grouped(apps.leftOut())} that moved least are left out.@endif</p>
@endif
@for(var list : gpu.sideLists())
  <section class="side long" data-list="${list.key()}">
    <h2>${list.title()}</h2>
    @template.page.table(table = list.table())
    @if(list.count() > list.table().rows().size())
      <p class="note">${Figures.grouped(list.count() - list.table().rows().size())} more left out; <code>--format json</code> lists them all.</p>
    @endif
  </section>
@endfor
<h2>Runs</h2>
@template.page.table(table = gpu.runs())
