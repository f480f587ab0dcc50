@import shaderstat.reports.html.ReportAddress
@import shaderstat.reports.number.Figures
@param shaderstat.reports.html.GpuSection gpu
!{var blame = gpu.comparison().blame(); var shown = gpu.blamed();}
<section class="blame">
  <h2>${blame.title()}</h2>
  @for(int i = 0; i < shown.size(); i++)
    !{var lines = shown.get(i);}
    <details open="${i == 0}">
      <summary><code>${lines.edit().place()}</code> <span class="${lines.isCostly() ? "worse" : "better"}">${lines.summary()}</span></summary>
      @template.report.listing(title = lines.edit().place(), lines = lines.edit().diff(), most = 40)
      <p class="note">Most of all in <a href="${ReportAddress.ROOT.shader(lines.worstShader()).toString()}">${lines.worstShader()}</a></p>
    </details>
  @endfor
  @if(blame.lines().size() > shown.size())
    <p class="note">And ${Figures.count(blame.lines().size() - shown.size(), "more edit")}; <code>--format json</code> lists them all.</p>
  @endif
</section>
