@import shaderstat.reports.number.Figures
@import shaderstat.reports.html.ReportAddress
@param shaderstat.reports.html.GpuSection gpu
!{var comparison = gpu.comparison();}
<div class="card verdict" data-tone="${gpu.tone().css()}">
  <p class="headline">${comparison.headline()}</p>
  @if(!gpu.blamed().isEmpty())
    @template.report.blame(gpu = gpu)
  @endif
  <dl class="tiles">
    @for(var tile : gpu.tiles())
      <div><dt class="${tile.tone().css()}">${tile.figure()}</dt><dd>${tile.caption()}</dd></div>
    @endfor
  </dl>
  @if(!gpu.sideLists().isEmpty())
    <p class="side-links">
      @for(var list : gpu.sideLists())
        <a class="${list.tone().css()}" href="${list.address()}">${list.title()}: ${Figures.grouped(list.count())}</a>
      @endfor
    </p>
  @endif
  @if(comparison.verdict().gated() || !comparison.verdict().passed())
    <ul class="gates">
      @for(var gate : comparison.verdict().gates())
        <li>
          <span class="pill ${gate.passed() ? "better" : "worse"}">${gate.passed() ? "passed" : "failed"}</span>
          @if(gate.passed())
            <div><code>${gate.rule()}</code> <span class="muted">${gate.finding().replace("->", "→")}</span></div>
          @else
            <details>
              <summary><code>${gate.rule()}</code> ${gate.finding().replace("->", "→")}</summary>
              <table>
                @for(var offender : gate.files())
                  <tr><td><a href="${ReportAddress.ROOT.statistic(gate.statistic()).shader(offender.shader()).toString()}"><code>${offender.shader()}</code></a></td><td class="muted">${offender.detailWithOthers().replace("->", "→")}</td></tr>
                @endfor
              </table>
              @if(gate.beyond(gate.files().size()) > 0)
                <p class="note">And ${Figures.grouped(gate.beyond(gate.files().size()))} more.</p>
              @endif
            </details>
          @endif
        </li>
      @endfor
    </ul>
  @endif
  @for(var accepted : comparison.verdict().accepted())
    <p class="remark"><span class="pill muted">accepted</span> <span><code>${accepted.shaders()}</code> (${Figures.count(accepted.count(), "shader")}): ${accepted.reason()}</span></p>
  @endfor
  @for(String notice : gpu.notes())
    <p class="remark"><span class="pill muted">note</span> <span>${notice}</span></p>
  @endfor
</div>
