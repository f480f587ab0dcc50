@import shaderstat.reports.page.Table
@param Table table
<div class="card scroll" tabindex="0">
<table class="sortable">
  @if(!table.caption().isEmpty())
    <caption>${table.caption()}</caption>
  @endif
  <thead><tr>
    @for(int column = 0; column < table.columns().size(); column++)
      <th scope="col" class="${table.holdsFigures(column) ? "figure" : null}"><button type="button">${table.columns().get(column)}</button></th>
    @endfor
  </tr></thead>
  <tbody>
    @for(var row : table.rows())
      <tr>@for(Table.Cell cell : row)<td class="${cell.tone().css()}" data-value="${cell.isFigure() ? Double.toString(cell.value()) : null}">@if(cell.link() == null)${cell.text()}@else<a href="${cell.link()}">${cell.text()}</a>@endif</td>@endfor</tr>
    @endfor
  </tbody>
</table>
</div>
