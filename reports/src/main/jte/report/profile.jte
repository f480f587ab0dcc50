@import shaderstat.reports.profile.ProfileView
@param ProfileView view
!{var profile = view.profile();}
<h2>Profile, by the ${profile.model()} model</h2>
<div class="card verdict">
  @for(String sentence : view.sentences())
    <p>${sentence}</p>
  @endfor
</div>
<div class="card scroll" tabindex="0">
  <table class="source">
    <thead><tr><th class="figure">Instrs</th><th class="figure">Cycles</th><th class="figure">VGPRs</th><th class="figure">Line</th><th></th></tr></thead>
    @for(var file : profile.files())
      <tbody>
        <tr><th colspan="4"></th><th scope="rowgroup">${file.name()}</th></tr>
        @for(int i = 0; i < file.lines().size(); i++)
          !{var line = file.lines().get(i);}
          <tr class="${ProfileView.followsGap(file, i) ? "gap" : null}" style="--heat: ${view.percent(line.inclusive())}%">@for(String figure : ProfileView.figures(line.own(), line.registers()))<td data-value>${figure}</td>@endfor<td class="muted" data-value>${line.number()}</td><td><code>${line.text()}</code> <span class="note">${ProfileView.calls(line)}</span></td></tr>
        @endfor
      </tbody>
    @endfor
    <tfoot>
      <tr>@for(String figure : ProfileView.figures(profile.noLine(), 0))<td data-value>${figure}</td>@endfor<td></td><td>${ProfileView.NO_LINE}</td></tr>
      <tr>@for(String figure : ProfileView.figures(profile.total(), profile.peak().registers()))<td data-value>${figure}</td>@endfor<td></td><td>in all</td></tr>
    </tfoot>
  </table>
</div>
@for(var table : view.tables())
  @template.page.table(table = table)
@endfor
